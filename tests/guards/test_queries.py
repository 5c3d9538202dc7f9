"""No page or route makes more queries for a larger event."""

from collections import Counter
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from tests.guards.calls import Who
from tests.guards.scene import Scene
from tests.guards.walking import CALLS, Visitor, staged, undone
from tournaments.models import Event, Table
from tournaments.models.events import new_stamp


def without_further_batches(queries):
    """Django splits one bulk write into parts: of 999 values for SQLite, or of 100 deleted rows."""
    for before, sql in zip(["", *queries], queries, strict=False):
        same_write = not sql.startswith("SELECT") and before.split("(")[0] == sql.split("(")[0]
        if not (same_write and before.count("%s") >= 100):
            yield sql


def queries_at(count):
    with undone():
        scene = Scene(count=count)
        User.objects.filter(pk=scene.owner.pk).update(is_superuser=True)
        anonymous, owner, made = Visitor(), Visitor(scene.owner), []
        for name, call in CALLS:
            with staged(scene, call) as facts:
                # So that nothing is answered from a cache.
                Event.objects.update(stamp=new_stamp())
                # Contact is noted only now and then, which would leave the count to the clock.
                Table.objects.update(heard_at=timezone.now() - timedelta(hours=1))
                visitor = anonymous if call.who in (Who.ANYONE, Who.HOLDER) else owner
                outcome = visitor.send(name, call, facts, compare=False)
            assert outcome.status < 400 or call.who is Who.AT_LAPTOP, outcome.address
            made.append([sql[:50] for sql in without_further_batches(outcome.queries)])
    return made


def test_every_call_takes_as_many_queries_for_200_players_as_for_20(db):
    grown = [
        f"{call.method} {name}: {len(few)} and {len(many)} {Counter(many) - Counter(few)}"
        for (name, call), few, many in zip(CALLS, queries_at(20), queries_at(200), strict=True)
        if len(few) != len(many)
    ]
    assert not grown, "\n".join(grown)
