"""What is sent during a random day."""

import msgspec

from tournaments.archiving.format import Archive
from tournaments.copies import applying, packing
from tournaments.models import Follower


class Mirror:
    """Holds that a follower would take each whole sending, and that others leave nothing out."""

    def __init__(self, event, kind):
        event.home_secret = "s" * 22
        event.save(update_fields=["home_secret"])
        self.follower, self.held = Follower(event=event, kind=kind), None

    def follow(self):
        follower = self.follower
        sent = packing.pack(follower)
        follower.advance_to(sent)
        if sent.whole:
            applying.check_whole(sent.whole, follower.kind)
            self.held = msgspec.json.decode(sent.whole.archive, type=Archive)
            return
        if sent.outline:
            old, self.held = self.held, msgspec.json.decode(sent.outline.rest.archive, type=Archive)
            for sitting, table in sent.outline.left_out:
                rounds = old.sittings[sitting - 1].tables[table - 1].rounds
                self.held.sittings[sitting - 1].tables[table - 1].rounds = rounds
            applying.check(self.held, sent.outline.rest.secrets, follower.kind, kept=())
        else:
            for sitting, table in sent.changes.tables:
                self.held.sittings[sitting - 1].tables[table.number - 1] = table
            self.held.adjustments = sent.changes.adjustments
        whole = packing.pack(Follower(event=follower.event, kind=follower.kind)).whole
        assert _compared(self.held) == _compared(msgspec.json.decode(whole.archive, type=Archive))


def _compared(archive):
    archive.written_at, archive.results, archive.history = None, None, []
    archive.event.revision = 0
    return msgspec.json.decode(msgspec.json.encode(archive))
