"""Whom an event could give prizes to, and a prize list to start from."""

from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.common import limits
from tournaments.common.group_letters import group_letter
from tournaments.models import Event, Prize, Stage
from tournaments.players.classes import known_classes
from tournaments.players.club_spellings import likely_pairs
from tournaments.standings.clubs import club_sizes, has_club_table
from tournaments.standings.podium import PODIUM
from tournaments.standings.prizes import prize_list

Among = Prize.Among


def contests(event: Event) -> list[tuple[str, str]]:
    """Each as a prize's `among` and `name`."""
    return [
        (Among.EVERYONE, ""),
        *((Among.GROUP, letter) for letter in _group_letters(event)),
        *((Among.CLASS, name) for name in known_classes(event)),
        (Among.CLUBS, ""),
    ]


def usual_prizes(event: Event) -> list[dict[str, Any]]:
    """The best three, and the winner of each lower group, of each class and among the clubs."""
    left_out = {(Among.GROUP, "A"), *([] if has_club_table(event) else [(Among.CLUBS, "")])}
    with translation.override(event.language):
        return [
            {
                "title": usual_title(among, name),
                "among": among,
                "name": name,
                "places": PODIUM if among == Among.EVERYONE else 1,
            }
            for among, name in contests(event)
            if (among, name) not in left_out
        ][: limits.PRIZES]


def usual_title(among: str, name: str) -> str:
    if among == Among.GROUP:
        return _("%(group)s final") % {"group": name}
    if among == Among.CLASS:
        return name
    return _("Club table") if among == Among.CLUBS else _("Overall")


def split_clubs(event: Event) -> list[tuple[str, str]]:
    """Pairs that may be one club, where a prize depends on it."""
    for_clubs = any(prize.among == Among.CLUBS for prize in prize_list(event))
    return likely_pairs(club_sizes(event)) if for_clubs else []


def _group_letters(event: Event) -> list[str]:
    """Those of the last stage that has groups. Before its draw, as many as there may be."""
    stage = next((one for one in event.stages.reverse() if one.groups), None)
    count = (len(stage.group_entrants) or _expected_groups(event, stage)) if stage else 0
    return [group_letter(index) for index in range(count)]


def _expected_groups(event: Event, stage: Stage) -> int:
    if not stage.group_per_table:
        return 1 + len(stage.groups)
    rest = event.players.count() - (stage.cut or 0) - sum(filter(None, stage.groups))
    return len(stage.groups) + max(1, -(-rest // stage.preferred_size))
