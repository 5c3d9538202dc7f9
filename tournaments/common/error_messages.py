"""Turns the rules engine's refusals into sentences in the reader's language."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from scoring import errors
from scoring.cards import Trump
from tournaments.common.exceptions import Refused

TRUMP_NAMES = {
    Trump.CLUBS: gettext_lazy("Clubs"),
    Trump.DIAMONDS: gettext_lazy("Diamonds"),
    Trump.HEARTS: gettext_lazy("Hearts"),
    Trump.SPADES: gettext_lazy("Spades"),
    Trump.NONE: gettext_lazy("No trump"),
}


def explain(refusal: errors.Refusal, names: Sequence[str] = ()) -> str:
    """`names` are the table's players in seat order; without them, seats go by number."""
    match refusal:
        case Refused():
            return refusal.detail
        case errors.RoundFault():
            return _("Round %(round)d: %(fault)s") % {
                "round": refusal.round,
                "fault": _round_fault(refusal, names),
            }
        case errors.InvalidRules():
            return _invalid_rules(refusal)
        case errors.TableSizeNotAllowed(most=2):
            sentence = _("These rules are for two players at a table, not %(players)d.")
        case errors.TableSizeNotAllowed():
            sentence = _("These rules are for 2 to %(most)d players at a table, not %(players)d.")
        case errors.CannotSeat(players=0 | 1):
            sentence = _("A draw needs at least two players.")
        case errors.CannotSeat(tables=None, most=2):
            sentence = _("%(players)d players cannot be seated at tables of two.")
        case errors.CannotSeat(tables=None):
            sentence = _("%(players)d players cannot be seated at tables of 2 to %(most)d.")
        case errors.CannotSeat():
            sentence = _("%(players)d players cannot be seated at that many tables (%(tables)d).")
        case _:
            raise NotImplementedError(type(refusal))
    return sentence % vars(refusal)


def _round_fault(fault: errors.RoundFault, names: Sequence[str]) -> str:
    def who(seat: int) -> str:
        return names[seat - 1] if names else _("seat %(seat)d") % {"seat": seat}

    facts = dict(vars(fault))
    match fault:
        case errors.NoSuchRound():
            sentence = _("this game ends with round %(rounds)d.")
        case errors.RoundOutOfOrder() if fault.incomplete == fault.round:
            sentence = _("the tricks are missing, and a later round has been entered.")
        case errors.RoundOutOfOrder():
            sentence = _("round %(incomplete)d must be complete first.")
        case errors.WrongPlayerCount(what="bids"):
            sentence = _("the table has %(players)d players, but the bids are for %(given)d.")
        case errors.WrongPlayerCount():
            sentence = _("the table has %(players)d players, but the tricks are for %(given)d.")
        case errors.OutOfRange(what="bids"):
            facts["name"] = who(fault.seat)
            sentence = ngettext(
                "%(name)s bid %(value)d with %(cards)d card in hand.",
                "%(name)s bid %(value)d with %(cards)d cards in hand.",
                fault.cards,
            )
        case errors.OutOfRange():
            facts["name"] = who(fault.seat)
            sentence = ngettext(
                "%(name)s took %(value)d tricks with %(cards)d card in hand.",
                "%(name)s took %(value)d tricks with %(cards)d cards in hand.",
                fault.cards,
            )
        case errors.TrumpRequired():
            sentence = _("the trump is drawn, so it must be entered.")
        case errors.TrumpIsFixed():
            facts["trump"] = TRUMP_NAMES[Trump(fault.trump)].lower()
            sentence = _("the rules fix this round's trump: %(trump)s.")
        case errors.BidsEqualCards():
            facts["name"] = who(fault.must_change)
            sentence = _("the bids add up to the cards (%(cards)d), so %(name)s must change.")
        case errors.TricksDoNotAddUp():
            sentence = _("the tricks add up to %(total)d, but must add up to %(cards)d.")
        case _:
            raise NotImplementedError(type(fault))
    return sentence % facts


def _invalid_rules(fault: errors.InvalidRules) -> str:
    sentence = {
        "unknown": _("The rules have no field “%(field)s”. The fields are: %(all)s."),
        "object": _("“%(field)s” must be an object with named fields."),
        "choice": _("“%(field)s” must be one of: %(all)s."),
        "number": _("“%(field)s” must be a whole number from %(first)s to %(last)s."),
        "flag": _("“%(field)s” must be true or false."),
        "ladder": _("“%(field)s” must list 1 to %(first)s rounds, each of 1 to %(last)s cards."),
        "deck": _(
            "A hand of %(first)s (“cards”) for %(last)s players (“max_players”) takes more than "
            "the deck's 52 cards."
        ),
    }[fault.problem]
    expected = [str(value) for value in fault.expected] or [""]
    return sentence % {
        "field": fault.field,
        "all": ", ".join(expected),
        "first": expected[0],
        "last": expected[-1],
    }
