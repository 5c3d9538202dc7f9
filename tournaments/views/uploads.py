"""A table that is sent as a file or as pasted text.

It stays in the browser, which sends it with each preview and once more with the organiser's yes.
So the site has nothing to keep in between.
"""

from typing import Any, NamedTuple, cast

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tournaments.importing.workbooks import is_workbook

_ENCODINGS = {
    "": _("Automatic"),
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "windows-1252": "Windows (1252)",
    "macintosh": "Macintosh (Mac Roman)",
    "cp850": "MS-DOS (850)",
}


class Upload(NamedTuple):
    data: bytes
    # Empty where it must be guessed.
    encoding: str
    # Empty for pasted text.
    file_name: str = ""

    @property
    def choice_of_encoding(self) -> dict[str, Any]:
        """The context for `partials/encodings.html`."""
        if not self.file_name or is_workbook(self.data):
            return {}
        return {"encodings": _ENCODINGS, "encoding": self.encoding}


def uploaded(request: HttpRequest) -> Upload | None:
    if file := request.FILES.get("file"):
        return Upload(cast(bytes, file.read()), request.POST.get("encoding", ""), str(file.name))
    text = request.POST.get("text", "")
    return Upload(text.replace("\0", "").encode(), "utf-8") if text.strip() else None
