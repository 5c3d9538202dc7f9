"""The page that says why a double click did not start the site.

No request tells the reader's language, so it has both. It works without Django's settings.
"""

import errno
import gettext
import sqlite3
import tempfile
import webbrowser
from html import escape
from pathlib import Path

from django.utils.translation.trans_null import gettext_noop

_PACKAGE = Path(__file__).resolve().parent.parent
_STYLES = ("tokens", "base", "components")
_TITLE = gettext_noop("Bondebridge could not start")
_DETAILS = gettext_noop("For whoever helps you:")
_FULL = gettext_noop("The disk is full. Make room on it, and double-click Bondebridge again.")
_NEWER = gettext_noop(
    "The events on this computer were saved by a newer Bondebridge, and have not been changed. "
    "Start that one, or download the newest."
)
_IN_USE = gettext_noop(
    "Another Bondebridge is running on this computer, perhaps an older one. Close its window or "
    "restart the computer, and double-click this one again. Your events have not been changed."
)
_BY_CODE = {"newer_release": _NEWER, "in_use": _IN_USE}
_FOLDER = gettext_noop(
    "It cannot write in the folder where it keeps the events, %(folder)s. See that the folder is "
    "there and that you may change it, and double-click Bondebridge again."
)
_UNKNOWN = gettext_noop(
    "Restart the computer, and try again. If that does not help, unpack the download anew. "
    "Your events are not kept in it, but in %(folder)s."
)


def show(error: BaseException, folder: Path) -> None:
    with tempfile.NamedTemporaryFile(prefix="bondebridge-", suffix=".html", delete=False) as file:
        file.write(page(error, folder).encode(errors="replace"))
    webbrowser.open(Path(file.name).as_uri())


def page(error: BaseException, folder: Path) -> str:
    advice, sections = _advice(error, folder), []
    for language in ("nb", "en"):
        words = gettext.translation("django", _PACKAGE / "locale", [language], fallback=True)
        title, todo, details = (
            escape(words.gettext(sentence) % {"folder": folder})
            for sentence in (_TITLE, advice, _DETAILS)
        )
        sections.append(
            f'<section class="card stack" lang="{language}"><h1>{title}</h1><p>{todo}</p>'
            f'<p class="muted">{details} <span lang="en">{escape(str(error) or repr(error))}</span>'
            "</p></section>"
        )
    styles = (_PACKAGE / "static" / "css" / f"{name}.css" for name in _STYLES)
    links = "".join(f'<link rel="stylesheet" href="{style.as_uri()}">' for style in styles)
    return (
        f'<!doctype html><html lang="nb"><meta charset="utf-8"><title>Bondebridge</title>{links}'
        f'<main class="page narrow stack">{"".join(sections)}</main>'
    )


def _advice(error: BaseException, folder: Path) -> str:
    while error.__cause__:
        error = error.__cause__
    from_sqlite = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if getattr(error, "errno", None) == errno.ENOSPC or from_sqlite == sqlite3.SQLITE_FULL:
        return _FULL
    if known := _BY_CODE.get(getattr(error, "code", "")):
        return known
    file = Path(str(getattr(error, "filename", "")))
    in_folder = file.is_relative_to(folder) or file in folder.parents
    if in_folder or from_sqlite in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
        return _FOLDER
    return _UNKNOWN
