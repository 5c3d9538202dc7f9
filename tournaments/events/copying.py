"""Copying an event, for a rehearsal or for next year."""

from datetime import date

from django.contrib.auth.base_user import AbstractBaseUser

from tournaments.core.access import Actor
from tournaments.core.transactions import site_transaction
from tournaments.draws.inputs import kept_apart
from tournaments.events import details
from tournaments.models import Event, Logo, Player, Role, Stage
from tournaments.players import entering

_EVENT = ("venue", "language", "ranking", "table_size", "clubs_apart", "visibility")
_STAGE = ("sitting_count", "seating", "cut", "carry_over", "ranking", "table_size")
_PLAYER = ("number", "name", "club", "category", "keeps_score", "fixed_table")


def copy_event(
    event: Event,
    owner: AbstractBaseUser,
    name: str,
    *,
    date: date | None = None,
    with_players: bool = False,
) -> Event:
    """An unlisted event with the same format and logo, and nothing of what happened on the day."""
    with site_transaction():
        copy = details.create_event(
            owner,
            name,
            date=date,
            rules=event.game_rules,
            stages=[_stage_format(stage) for stage in event.stages.all()],
            **{field: getattr(event, field) for field in _EVENT},
        )
        if logo := Logo.objects.filter(event=event).first():
            Logo.objects.create(event=copy, png=logo.png)
        if with_players:
            _copy_players(event, copy, Actor(owner.get_username(), Role.OWNER))
    return copy


def _stage_format(stage: Stage) -> dict[str, object]:
    fields = {field: getattr(stage, field) for field in _STAGE}
    return fields | {"rules": stage.rules and stage.game_rules}


def _copy_players(event: Event, copy: Event, by: Actor) -> None:
    newcomers = [Player(**fields) for fields in event.players.values(*_PLAYER)]
    ids = {player.number: player.pk for player in entering.enter(copy, newcomers, by=by)}
    apart = Player.apart.through
    apart.objects.bulk_create(
        apart(from_player_id=ids[one], to_player_id=ids[other]) for one, other in kept_apart(event)
    )
