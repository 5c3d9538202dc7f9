"""Says where an archive is damaged, in the reader's language. The decoder speaks English only."""

import re

from django.utils.translation import gettext as _

from tournaments.common.exceptions import Refused

_LONGEST = 200
_PATH = re.compile(r" - at (?:`key` in )?`\$([^`]*)`$")
_FIELD = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.DOTALL)
_BYTE = re.compile(r"\(byte (\d+)\)$")


def damaged(cause: str, **facts: str) -> Refused:
    sentence = _("The archive is damaged, or was not saved whole. Download it again.")
    return Refused(f"{sentence} {cause}", code="archive_damaged", **facts)


def does_not_fit(where: str) -> str:
    return _("“%(where)s” does not fit the rest.") % {"where": where}


def undecodable(fault: str, within: str = "") -> Refused:
    """`fault` is in the decoder's words, and `within` is the part that it was decoding."""
    return damaged(_cause(fault, within), fault=_shortened(fault))


def _cause(fault: str, within: str) -> str:
    path, field = _PATH.search(fault), _FIELD.match(_PATH.sub("", fault))
    where = within + (path[1] if path else "") + (f".{field[2]}" if field else "")
    facts = {"where": _shortened(where.removeprefix("."))}
    if field and field[1] == "missing required":
        return _("“%(where)s” is missing.") % facts
    if field:
        return _("“%(where)s” does not belong in an archive.") % facts
    if where:
        return _("“%(where)s” holds a value that it cannot have.") % facts
    if byte := _BYTE.search(fault):
        return _("It cannot be read from byte %(byte)s on.") % {"byte": byte[1]}
    return _("It ends too early.") if "truncated" in fault else _("Its text cannot be read.")


def _shortened(text: str) -> str:
    half = _LONGEST // 2
    return text if len(text) <= _LONGEST else f"{text[:half]}…{text[-half:]}"
