"""What has been built on a player's entry: scores, seats, and what people have changed since."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.common.exceptions import Conflict
from tournaments.core.access import Actor
from tournaments.draws.progress import maybe_reached, not_begun, progress
from tournaments.models import Action, Event, Player
from tournaments.models.tables import BEGUN
from tournaments.players.spelling import is_mended

# The fields that have been set, by start number.
Edits = Mapping[int, set[str]]
# Stands among those fields where the place has been handed over.
REPLACED = "replaced"


def has_played(player: Player) -> bool:
    played = player.event.tables.filter(BEGUN, seats__player=player)
    return played.exists() or player.adjustments.exists()


def check_has_not_played(player: Player) -> None:
    if has_played(player):
        raise Conflict(
            _(
                "%(name)s has begun to play, and the scores are theirs. Withdraw them, and add "
                "the other as a new player."
            )
            % {"name": player.label},
            code="player_has_played",
        )


def check_may_rename(player: Player, name: str, by: Actor) -> None:
    if not by.organises and not is_mended(player.name, name) and has_played(player):
        raise Conflict(
            _(
                "%(name)s has begun to play, and “%(new)s” looks like another person. You can "
                "mend the spelling. For more than that, ask an organiser."
            )
            % {"name": player.label, "new": name},
            code="player_has_played",
            attr="name",
        )


def edits_since(event: Event, line: int) -> Edits:
    """After that line of the history. An edit that has been undone does not count."""
    actions = (Action.EDITED, Action.REPLACED, Action.UNDID_ENTRY_CHANGE)
    lines = event.changes.filter(pk__gt=line, action__in=actions)
    counts = Counter[tuple[int, str]]()
    for action, facts in lines.values_list("action", "facts"):
        if action == Action.REPLACED:
            counts[facts.get("player"), REPLACED] += 1
            continue
        for number in facts.get("players", ()):
            for field in facts.get("fields", ()):
                step = 1 if action == Action.EDITED else -1
                counts[number, field] = max(0, counts[number, field] + step)
    edits = defaultdict(set)
    for number, field in +counts:
        edits[number].add(field)
    return dict(edits)


def reasons_to_keep(
    event: Event, players: Sequence[Player], edits: Edits, came_paid: Collection[int]
) -> dict[str, list[Player]]:
    """Those whom an undo of their entry must leave, by a sentence that takes their `names`."""
    state = progress(event)
    reached = maybe_reached(event, state)
    ahead = [sitting for sitting in not_begun(event, state) if sitting.number > reached]
    settled = [sitting for sitting in state.sittings if sitting not in ahead]
    ids = event.players.values_list("pk", flat=True)
    seated = set(ids.filter(Q(seats__sitting__in=settled) | Q(adjustments__isnull=False)))
    apart = set(ids.filter(apart__isnull=False))
    kept = defaultdict(list)
    for player in players:
        edited = edits.get(player.number, set())
        # A tick or a note that has been taken away again leaves nothing to lose.
        standing = {field for field in edited - {"apart"} if getattr(player, field, True)}
        if player.pk in seated:
            sentence = _("Kept, since they have been seated: %(names)s.")
        elif player.paid and (player.pk not in came_paid or "paid" in edited):
            sentence = _("Kept, since they have paid: %(names)s.")
        elif "checked_in" in standing:
            sentence = _("Kept, since they have checked in: %(names)s.")
        elif standing or player.pk in apart or player.out or player.anonymised:
            sentence = _("Kept, since their entries have been changed: %(names)s.")
        else:
            continue
        kept[sentence].append(player)
    return kept
