"""An old home and a new one within the test's own database, one after the other."""

import msgspec
from django.db import transaction

from tests.support.building import BY
from tests.support.copies import NOWHERE
from tournaments.copies import leftovers, links
from tournaments.copies.offer import Offer
from tournaments.core import history
from tournaments.models import Action


class Parting:
    """The spare has all that has happened so far, and gets no more."""

    def __init__(self, event):
        self.event, self.moment = event, transaction.savepoint()
        self.note_as_sent()

    def note_as_sent(self):
        """If called later, the spare is one that was dropped, or has gone back to a backup."""
        event = self.event
        event.refresh_from_db()
        self.sent = {"revision": event.revision, "history_line": event.changes.last().pk}

    def pair(self):
        link = links.address_of(NOWHERE, "spare", "key")
        self.event.followers.create(kind="spare", link=link, slug="there", **self.sent)

    def take_over(self):
        """Gives the old home's offer. The event is then the spare, which has taken over."""
        self.pair()
        self.event.refresh_from_db()
        sent = msgspec.json.encode(leftovers.offer_of(self.event, **BY))
        transaction.savepoint_rollback(self.moment)
        self.event.refresh_from_db()
        history.add(self.event, BY["by"], Action.TOOK_OVER)
        return msgspec.json.decode(sent, type=Offer)
