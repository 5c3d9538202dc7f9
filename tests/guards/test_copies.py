"""No listed write changes a copy."""

import re
from itertools import groupby

from tests.guards.calls import Who, post
from tests.guards.walking import CALLS, Visitor, staged
from tournaments.models import Event

# Who may open the copy, and the site's own things, are no part of the event.
BESIDE_THE_EVENT = {"Member", "Invitation", "Attempt", "User", "Token", "CopyLink", "Guest"}
ALLOWED = {"delete_event", "delete_demo", "unlock", "api:unlock", "follow_rival"}
# It makes a new event from this one.
READS = {"api:copy_event"}


def test_no_write_changes_a_copy(scene):
    visitor, faults = Visitor(scene.owner), []
    rows = {
        (related.related_model.__name__, pk)
        for related in Event._meta.get_fields(include_hidden=True)
        if related.auto_created and not related.concrete
        for pk in related.related_model.objects.filter(event=scene.event).values_list(
            "pk", flat=True
        )
        if related.related_model.__name__ not in BESIDE_THE_EVENT
    }
    writes = [(name, call) for name, call in CALLS if call.writes and name not in ALLOWED]
    for after, calls in groupby(sorted(writes, key=_after), _after):
        with staged(scene, post(Who.OWNER, after=after)) as facts:
            Event.objects.filter(pk=scene.event.pk).update(copy="public")
            outcomes = [(name, visitor.send(name, call, facts)) for name, call in calls]
        for name, outcome in outcomes:
            changed = {row[:2] for row in outcome.changes} & {*rows, ("Event", scene.event.pk)}
            own = re.match(r"/api/v1/(events|sheets)/.", outcome.address)
            refused = outcome.status == 409 and "read_only_copy" in outcome.text
            if changed or outcome.status >= 500 or (own and not refused and name not in READS):
                faults.append(f"{name} {outcome.status} {changed}")
    assert not faults, "\n".join(faults)


def _after(listed):
    return listed[1].after
