"""No listed write changes a copy."""

from tests.guards.walking import CALLS, Visitor, staged
from tournaments.models import Event

# Who may open the copy, and the site's own things, are no part of the event.
BESIDE_THE_EVENT = {"Member", "Invitation", "Attempt", "User", "Token", "CopyLink", "Guest"}
ALLOWED = {"delete_event", "delete_demo"}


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
    for name, call in CALLS:
        if name in ALLOWED or not call.writes:
            continue
        with staged(scene, call) as facts:
            Event.objects.filter(pk=scene.event.pk).update(copy="public")
            outcome = visitor.send(name, call, facts)
        changed = {row[:2] for row in outcome.changes} & {*rows, ("Event", scene.event.pk)}
        own = "/events/" in outcome.address or "/sheets/" in outcome.address
        refused = outcome.status == 409 and "read_only_copy" in outcome.text
        if changed or outcome.status >= 500 or (own and not refused and name != "api:copy_event"):
            faults.append((name, call.method, outcome.status, changed))
    assert faults == []
