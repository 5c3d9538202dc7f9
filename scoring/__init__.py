"""The game and the tournament's arithmetic: immutable values, no Django, no I/O.

The public interface is what these modules define without a leading underscore, or list in
`__all__`. It is kept from release to release:

    cards        suits, trumps and the deck
    rules        the presets, what a bid scores, and a table's schedule
    house_rules  rules to and from JSON data
    sheet        one table's game: its checks and scores
    errors       the refusals
    ranking      from games to standings, cuts and the final result
    clubs        the club table
    prizes       who wins which prize
    series       from a season's nights to its table
    statistics   how someone has bid
    seating      who sits where
    play         simulated games
"""
