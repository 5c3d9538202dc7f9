"""The most that the site takes. Past these, the answer is a refusal that names the limit."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from tournaments.common.exceptions import TooLarge

_Marked = TypeVar("_Marked", bound=Callable[..., Any])

MB = 1024 * 1024

PLAYERS = 5_000
SITTINGS = 50
GROUPS = PLAYERS // 2
SCREENS = 4
ROUNDS = 250_000
CLUB_SIZE = 100
PRIZES = 50
PRIZE_PLACES = 100
PEOPLE = 5_000
NIGHTS = 500
# How many seats of earlier sittings a draw in a series looks back on.
SEASON_SEATS = 20_000
# In one results file.
FILE_RESULTS = 100_000
NIGHT_POINTS = 999_999
NAME_LENGTH = 100
START_NUMBER = 999_999
REASON_LENGTH = 500
DESCRIPTION_LENGTH = 5_000
PROGRAMME_ITEMS = 150
# Of a time limit, an item of the programme or a delay.
MINUTES = 600
SEED = 2**63 - 1
YEARS = range(2000, 3000)

ENTRY_LIST_BYTES = 5 * MB
UNPACKED_BYTES = 50 * MB
LOGO_BYTES = 2 * MB
ARCHIVE_BYTES = 200 * MB
BACKUP_BYTES = 200 * MB
BODY_BYTES = 1 * MB
FOLLOWERS = 5
LINK_LENGTH = 300


def check_players(count: int) -> None:
    if count > PLAYERS:
        raise TooLarge(_("An event can hold at most %(most)d players.") % {"most": PLAYERS})


def check_reserves(count: int) -> None:
    if count > PLAYERS:
        raise TooLarge(_("An event can hold at most %(most)d reserves.") % {"most": PLAYERS})


def check_rounds(count: int) -> None:
    if count > ROUNDS:
        raise TooLarge(_("An event can hold at most %(most)d rounds.") % {"most": ROUNDS})


def check_people(count: int) -> None:
    if count > PEOPLE:
        raise TooLarge(_("A series can hold at most %(most)d people.") % {"most": PEOPLE})


def check_nights(count: int) -> None:
    if count > NIGHTS:
        raise TooLarge(_("A series can hold at most %(most)d nights.") % {"most": NIGHTS})


def body_limit(most_bytes: int) -> Callable[[_Marked], _Marked]:
    """Raises a view's limit. It goes above every other decorator.

    A form may be a little larger, so the view still checks the size of the file itself.
    """

    def mark(view: _Marked) -> _Marked:
        view.__dict__["most_bytes"] = most_bytes
        return view

    return mark
