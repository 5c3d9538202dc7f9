"""An event's classes, and putting players in them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.common import limits, names
from tournaments.common.exceptions import Refused
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, Player, Prize, Undo, facts
from tournaments.players import entry_list_undo, stamps
from tournaments.players.stamps import Stamps


def known_classes(event: Event) -> list[str]:
    """Those that the organiser, the entry list or the prize list names."""
    entered = event.players.order_by().values_list("category", flat=True).distinct()
    awarded = event.prizes.filter(among=Prize.Among.CLASS).values_list("name", flat=True)
    return names.classes_in([event.classes, *entered, *awarded])


def offered_classes(event: Event) -> list[str]:
    """What the sign-up form lets people tick."""
    return names.classes(event.classes) or known_classes(event)


def as_category(classes: Sequence[str]) -> str:
    if len(category := ", ".join(classes)) > limits.NAME_LENGTH:
        sentence = _("A player's classes can be at most %(most)d characters in all.")
        raise Refused(sentence % {"most": limits.NAME_LENGTH}, code="max_length", attr="category")
    return category


@changes_event
def set_in_class(
    event: Event,
    numbers: Sequence[int],
    category: str,
    member: bool,
    *,
    made_for: Stamps | None = None,
    by: Actor,
) -> Undo:
    """Puts players in the classes that `category` names, or takes them out. Their others stay."""
    stamps.check(event, made_for)
    if not (named := names.classes(names.tidy(category))):
        raise Refused(_("Write the name of the class."), code="blank", attr="category")
    keys = set(map(names.comparable, named))
    before, changed = {}, []
    for player in event.players.filter(number__in=numbers):
        if member:
            classes = names.classes(",".join([player.category, *named]))
        else:
            classes = [name for name in player.categories if names.comparable(name) not in keys]
        if classes != player.categories:
            before[str(player.pk)] = {"category": player.category}
            player.category = as_category(classes)
            changed.append(player)
    if changed:
        Player.objects.bulk_update(changed, ["category"], batch_size=200)
        edited = facts.Edited(players=[player.number for player in changed], fields=["category"])
        history.add(event, by, Action.EDITED, edited)
    return entry_list_undo.remember(event, before=before)
