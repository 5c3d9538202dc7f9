"""What every document of an event shares: its language, heading, logo and stylesheets."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation

from scoring.cards import Trump
from tournaments.events.letterhead import date_and_venue, logo_address, logo_of
from tournaments.models import Event
from tournaments.printing.document import Document, Page
from tournaments.printing.fitting import FONTS, fitted

_Arguments = ParamSpec("_Arguments")
_Item = TypeVar("_Item")

# What a list has room for, at the row height in lists.css.
ROWS_A_PAGE = 35


class DocumentBuilder:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.when_and_where = date_and_venue(event)
        self._logo = logo_of(event)
        self._heading = {
            "event": event,
            "event_name": fitted(event.title, 112, 9, 14),
            "when_and_where": fitted(self.when_and_where, 112, 5.5, 9),
            "logo": logo_address(event, self._logo) if self._logo else "",
        }

    def render(self, template: str, **facts: Any) -> str:
        return render_to_string(f"printing/documents/{template}.html", self._heading | facts)

    def numbered(
        self, template: str, items: Sequence[_Item], most: int, **facts: Any
    ) -> list[Page]:
        """Pages of at most `most` items, and one page where there are none."""
        parts = [items[start : start + most] for start in range(0, len(items) or 1, most)]
        return [
            Page(self.render(template, items=part, page=page, pages=len(parts), **facts))
            for page, part in enumerate(parts, 1)
        ]

    def document(self, title: str, style: str, pages: Iterable[Page]) -> Document:
        """`style` names the document's own stylesheets, with spaces between them."""
        names = [f"css/documents/{name}.css" for name in ("paper", *style.split())]
        names += [f"images/{trump}.svg" for trump in Trump] + list(FONTS)
        files = {static(name): _static_file(name) for name in names}
        if self._logo:
            files[logo_address(self.event, self._logo)] = self._logo
        return Document(f"{title} – {self.event.title}", self.event.language, tuple(pages), files)


def with_builder(
    build: Callable[Concatenate[DocumentBuilder, _Arguments], Document],
) -> Callable[Concatenate[Event, _Arguments], Document]:
    """Builds a document in the event's language, with a builder in place of the event."""

    @wraps(build)
    def built(event: Event, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Document:
        with translation.override(event.language):
            return build(DocumentBuilder(event), *args, **kwargs)

    return built


@cache
def _static_file(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()
