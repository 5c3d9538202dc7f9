"""Where in its programme an event is, and so where a delay would begin."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from tournaments.common import limits
from tournaments.draws.progress import begun, progress
from tournaments.events.programme import Item, Programme, programme_of
from tournaments.models import Event

# A clock that starts less than this after the programme's time is not worth a word.
_NOTICEABLE_MINUTES = 5


@dataclass(frozen=True)
class Upcoming:
    programme: Programme
    item: Item
    # How many minutes after the programme's time the item's clock starts.
    late: int = 0


def upcoming(event: Event) -> Upcoming | None:
    """The sitting at hand if its clock is late, else what follows the last one that has begun."""
    if event.finished_at or not (programme := programme_of(event)):
        return None
    state, now = progress(event), timezone.now()
    current = state.current if state.unfinished else None
    if current and current.starts_at and (item := programme.item_for(current.number)):
        late = (current.starts_at - item.starts_at) // timedelta(minutes=1)
        if _NOTICEABLE_MINUTES <= late <= limits.MINUTES:
            return Upcoming(programme, item, late)
    running = [s.number for s in state.sittings if s.starts_at and s.starts_at <= now]
    reached = max([0, *running, *begun(event).values_list("number", flat=True)])
    rest = list(programme.items)
    for index, item in enumerate(programme.items):
        if item.sitting and item.sitting.number <= reached:
            rest = list(programme.items[index + 1 :])
    # A break whose time has passed is still to come while a sitting overruns.
    if not (current and current.number <= reached):
        rest = [item for item in rest if item.sitting or item.ends_at > now]
    return Upcoming(programme, (rest or programme.items[-1:])[0])
