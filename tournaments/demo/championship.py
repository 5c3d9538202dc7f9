"""Starting the demo championship, and deleting it."""

from datetime import timedelta
from itertools import cycle

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from scoring import house_rules
from tournaments.core import access, history
from tournaments.core.transactions import changes_event, even_on_a_copy, site_transaction
from tournaments.demo import season, simulation
from tournaments.demo.autoplay import ORGANISER, SEED
from tournaments.draws import drawing
from tournaments.events import details, prizes, scheduling
from tournaments.events.programme import Item, stored_programme
from tournaments.events.usual_prizes import usual_prizes
from tournaments.models import Event, Role
from tournaments.players import entering

PLAYERS = 24

_RULES = house_rules.from_data({"cards": [1, 2, 3, 4, 5, 5, 4, 3, 2, 1]})
_FINALS = {"sitting_count": 1, "seating": "standing", "cut": 4, "groups": [4]}
_STAGES = ({"sitting_count": 3}, _FINALS)
_CLASSES = ("Junior", "", "Veteran")
_MINUTES_AN_ITEM = 10


def start_demo(owner: AbstractBaseUser) -> Event:
    """An organiser has one demo at most, so a second click gives the same one."""
    with site_transaction():
        own = access.events_of(owner, Role.OWNER)
        if existing := own.filter(demo=True, series=None, copy="").first():
            return existing
        event = details.create_event(
            owner,
            _("Demo championship"),
            rules=_RULES,
            ranking="placement",
            stages=_STAGES,
            date=timezone.localdate(),
            language=translation.get_language(),
            classes=", ".join(filter(None, _CLASSES)),
            demo=True,
        )
        players = simulation.invented_players(PLAYERS, SEED)
        for player, category in zip(players, cycle(_CLASSES)):
            player.category = category
        entering.enter(event, players, by=ORGANISER)
        prizes.set_prizes(event, usual_prizes(event), by=ORGANISER)
        _plan_the_day(event)
        drawing.draw_sitting(event, by=ORGANISER)
        if not season.season_of(owner):
            season.start_season(owner, players, SEED)
    return event


def _plan_the_day(event: Event) -> None:
    """From now on, at about the pace of a demo that is left alone."""
    empty, now = stored_programme(event), timezone.now()
    *qualifying, finals = ((sitting, "") for sitting in empty.sittings)
    day = [*qualifying, (None, _("Coffee and waffles")), finals, (None, _("Prize-giving"))]
    items = [
        Item(now + timedelta(minutes=index * _MINUTES_AN_ITEM), _MINUTES_AN_ITEM, sitting, name)
        for index, (sitting, name) in enumerate(day)
    ]
    scheduling.set_programme(event, items, version=empty.version, by=ORGANISER)


@even_on_a_copy()
@changes_event
def delete_demo(event: Event) -> None:
    """Without a real event's backup and wipe, which invented players do not need."""
    if event.demo:
        history.delete_with_event(event)
