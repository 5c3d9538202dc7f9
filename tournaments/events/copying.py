"""Copying an event, for a rehearsal or for next year."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import TypeVar

from django.contrib.auth.base_user import AbstractBaseUser
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.core.access import Actor
from tournaments.core.transactions import site_transaction
from tournaments.draws.inputs import kept_apart
from tournaments.events import details, scheduling
from tournaments.events.invitation import stored_invitation
from tournaments.models import Action, Event, Logo, Player, Prize, Role, SharedCode, Stage
from tournaments.players import entering

_Who = TypeVar("_Who", int, str)

_EVENT = ("venue", "language", "ranking", "table_size", "clubs_apart", "visibility")
_PRIZE_TERMS = ("classes", "club_size", "one_prize_each")
_STAGE = (
    "sitting_count",
    "seating",
    "cut",
    "groups",
    "group_per_table",
    "carry_over",
    "ranking",
    "table_size",
)
_PLAYER = ("number", "name", "club", "category", "keeps_score", "fixed_table")
_OF_THE_FORMAT = (
    Action.CHANGED_FORMAT,
    Action.CHANGED_STAGE,
    Action.ADDED_STAGE,
    Action.DROPPED_STAGE,
)


def copy_event(
    event: Event,
    owner: AbstractBaseUser,
    name: str,
    *,
    date: date | None = None,
    with_players: bool = False,
    with_prizes: bool = True,
) -> Event:
    """An unlisted event with the same format, logo, invitation, programme and prizes."""
    with site_transaction():
        copy = details.create_event(
            owner,
            name,
            date=date,
            end_date=details.last_day_from(event, date),
            rules=event.game_rules,
            stages=[_stage_format(stage) for stage in event.stages.all()],
            **{field: getattr(event, field) for field in (*_EVENT, *_PRIZE_TERMS)},
        )
        if logo := Logo.objects.filter(event=event).first():
            Logo.objects.create(event=copy, png=logo.png)
        scheduling.copy_programme(event, copy)
        if (invitation := stored_invitation(event)).pk:
            invitation.pk, invitation.event = None, copy
            invitation.save()
        listed = event.prizes.values("position", "title", "among", "name", "places")
        if with_prizes:
            Prize.objects.bulk_create(Prize(event=copy, **fields) for fields in listed)
        if SharedCode.of(event):
            SharedCode.objects.create(event=copy)
        if with_players:
            _copy_players(event, copy, Actor(owner.get_username(), Role.OWNER))
    return copy


def notes_on_copy(event: Event, *, with_players: bool) -> list[str]:
    """Where a copy is not what the organiser may take it for."""
    notes = []
    if changed := format_changed_in_play(event):
        sentence = _(
            "The format was changed after the first draw, and the copy has it as it is now: "
            "%(format)s. Look it over in the copy's settings."
        )
        notes.append(sentence % {"format": changed})
    if event.programme_items.exists():
        notes.append(
            _(
                "A copy with a date gets the programme as it is now, with any delays, moved to "
                "that date. A copy without a date gets none."
            )
        )
    if with_players and (count := event.players.filter(anonymised=True).count()):
        sentence = ngettext(
            "%(count)d anonymised player is left out of the copy.",
            "%(count)d anonymised players are left out of the copy.",
            count,
        )
        notes.append(sentence % {"count": count})
    return notes


def format_changed_in_play(event: Event) -> str:
    """Such as “3 sittings of 10 rounds, then 1 sitting of 20 rounds”, or else nothing."""
    drew = event.changes.filter(action=Action.DREW).first()
    if not (drew and event.changes.filter(pk__gt=drew.pk, action__in=_OF_THE_FORMAT).exists()):
        return ""
    parts = []
    for stage in event.stages.all():
        count, rounds = stage.sitting_count, len(stage.game_rules.ladder(stage.preferred_size))
        length = ngettext("%(count)d round", "%(count)d rounds", rounds) % {"count": rounds}
        part = ngettext(
            "%(count)d sitting of %(rounds)s", "%(count)d sittings of %(rounds)s", count
        )
        parts.append(part % {"count": count, "rounds": length})
    return _(", then ").join(parts)


def _stage_format(stage: Stage) -> dict[str, object]:
    fields = {field: getattr(stage, field) for field in _STAGE}
    if stage.ranking_held:
        fields["ranking"] = None
    return fields | {"rules": stage.rules and stage.game_rules}


def _copy_players(event: Event, copy: Event, by: Actor) -> None:
    named = event.players.filter(anonymised=False)
    newcomers = [Player(**fields) for fields in named.values(*_PLAYER)]
    ids = {player.number: player.pk for player in entering.enter(copy, newcomers, by=by)}
    keep_apart(kept_apart(event), ids)


def keep_apart(pairs: Iterable[tuple[_Who, _Who]], ids: Mapping[_Who, int]) -> None:
    """Takes pairs of earlier start numbers or people's keys, and by those the new players' ids."""
    known = {(ids[a], ids[b]) for a, b in pairs if a in ids and b in ids}
    apart = Player.apart.through
    apart.objects.bulk_create(
        apart(from_player_id=one, to_player_id=other)
        for one, other in sorted(known | {(b, a) for a, b in known})
        if one != other
    )
