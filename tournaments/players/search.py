"""Finding players: by what someone types, by name and by wish."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from tournaments.common import names
from tournaments.models import Event, Player


def search(players: QuerySet[Player], query: str = "") -> list[int]:
    """Start numbers in Norwegian name order. Each word must be in the name or club, or the number.

    Those whose names have words that begin as typed come first.
    """
    words = names.search_key(query.replace(",", " ").replace("#", " ")).split()
    found = []
    for number, name, club in players.values_list("number", "name", "club"):
        elsewhere = 0
        if words:
            named = f" {names.search_key(name)}"
            text = f"{named} {names.search_key(club)}"
            if not all(word in text or word == str(number) for word in words):
                continue
            elsewhere = sum(f" {word}" not in named and word != str(number) for word in words)
        found.append((elsewhere, names.sort_key(name), club and names.sort_key(club), number))
    return [row[-1] for row in sorted(found)]


def in_order(event: Event, numbers: Sequence[int]) -> list[Player]:
    players = {player.number: player for player in event.players.filter(number__in=numbers)}
    return [players[number] for number in numbers if number in players]


def namesakes(event: Event, of: Iterable[str]) -> QuerySet[Player]:
    """The players with any of these names, whatever the case or spacing."""
    keys = {names.identity(name, "") for name in of}
    return event.players.filter(name_key__in=keys).order_by()


def same_person(event: Event, name: str, club: str) -> Player | None:
    person = names.identity(name, club)
    alike = namesakes(event, [name])
    return next((one for one in alike if names.identity(one.name, one.club) == person), None)


def labels(players: QuerySet[Player]) -> list[tuple[int, str]]:
    """Start numbers and labels, in Norwegian name order."""
    return sorted(players.values_list("number", "label"), key=lambda row: names.sort_key(row[1]))
