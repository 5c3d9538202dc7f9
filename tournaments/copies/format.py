"""What a home and a follower say to each other. Both must run the same release."""

import gzip
import hmac
import zlib
from typing import Annotated

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Raw, Struct

from tournaments import __version__
from tournaments.archiving import parsing
from tournaments.archiving.errors import damaged
from tournaments.archiving.format import Adjustment, HistoryLine, Record, Table
from tournaments.common import limits
from tournaments.common.exceptions import Conflict
from tournaments.copies.offer import Offer, Taken
from tournaments.models import Event
from tournaments.models import values as v

_Digest = Annotated[str, Meta(pattern=r"\A[0-9a-f]{0,64}\Z")]
_Count = Annotated[int, Meta(ge=0, lt=2**62)]
_Link = Annotated[str, Meta(max_length=limits.LINK_LENGTH, pattern=r"\A[!-~]+\Z")]
_Stamp = Annotated[str, Meta(pattern=r"\A[0-9a-z]{0,8}\Z")]
# Each table with the number of its sitting.
Tables = list[tuple[v.Number, Table]]
# A sitting's number and a table's.
Place = tuple[v.Number, v.Number]
# Each with its primary key on the home, so that one that is sent twice is stored once.
Lines = list[tuple[_Count, HistoryLine]]
# A structure digest begins with this many digits that change only when an outline will not do.
BASE_DIGITS = 32


class Secrets(Record):
    """What a spare needs beside the archive, to carry on as the home."""

    home_secret: v.Key
    shared_code: v.Key | None
    stamps: dict[v.StartNumber, _Stamp]
    others: Annotated[list[_Link], Meta(max_length=limits.FOLLOWERS)]


class Whole(Record):
    archive: Raw
    secrets: Secrets | None = None


class Outline(Record):
    """The event without its results, and without the rounds and history that the follower has."""

    after: _Count
    rest: Whole
    # The tables whose rounds are left out, since they have not changed since revision `after`.
    left_out: list[Place]
    history: Lines = []
    # In all of the history. A line loses its table when the table is removed.
    lines_without_a_table: _Count = 0


class Changes(Record):
    """The tables that have changed since revision `after`, and all of the adjustments."""

    after: _Count
    tables: Tables
    adjustments: list[Adjustment]
    history: Lines = []


class Sending(Record, kw_only=True):
    """With none of its last four fields, it only asks whether the follower is there."""

    release: str
    identity: _Digest
    generation: _Count
    proof: _Digest
    revision: v.Revision
    history_line: _Count = 0
    structure_digest: _Digest = ""
    whole: Whole | None = None
    outline: Outline | None = None
    changes: Changes | None = None
    # From a former home: what the new one may lack.
    offer: Offer | None = None


class Reply(Struct, kw_only=True):
    """A `generation` above the sender's says that the event has a newer home."""

    generation: _Count
    proof: _Digest
    slug: v.Slug | None = None
    wants_whole: bool = False
    # From the server that the event was taken from: it is the home again, and by this sending.
    recalled: bool = False
    handed_back: bool = False
    # To an offer.
    taken: Taken | None = None


class _Heading(Struct):
    release: v.Name


def heading(event: Event) -> Sending:
    return Sending(
        release=__version__,
        identity=_signed(event, "identity"),
        generation=event.generation,
        proof=proof_of(event, event.generation),
        revision=event.revision,
    )


def proof_of(event: Event, generation: int) -> str:
    return _signed(event, str(generation))


def _signed(event: Event, text: str) -> str:
    return hmac.new(event.home_secret.encode(), text.encode(), "sha256").hexdigest()


def encode(sending: Sending) -> bytes:
    return gzip.compress(msgspec.json.encode(sending), 5)


def decode(body: bytes) -> Sending:
    try:
        content = zlib.decompressobj(wbits=31).decompress(body, limits.ARCHIVE_BYTES + 1)
    except zlib.error:
        raise damaged(_("Its text cannot be read.")) from None
    parsing.check_size(len(content))
    parsing.check_lists(content)
    if (release := parsing.decoded(memoryview(content), _Heading).release) != __version__:
        sentence = _("The home runs release %(home)s, and the copy %(copy)s. Use the same on both.")
        raise Conflict(sentence % {"home": release, "copy": __version__}, code="other_release")
    sending: Sending = parsing.decoded(memoryview(content), Sending)
    return sending
