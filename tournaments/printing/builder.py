"""What every document shares: its language, heading, logo and stylesheets."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation

from scoring.cards import Trump
from tournaments.events.letterhead import date_and_venue
from tournaments.events.logos import logo_address, logo_of
from tournaments.models import Event
from tournaments.printing.document import Document, Page
from tournaments.printing.fitting import FONTS, fitted

_Arguments = ParamSpec("_Arguments")
_Item = TypeVar("_Item")

# What a list has room for, at the row height in lists.css.
ROWS_A_PAGE = 35


class Builder:
    """Makes pages in the active language, headed by a name and the logo of `logo_from`."""

    def __init__(self, name: str, when_and_where: str, logo_from: Event | None) -> None:
        self.name, self.when_and_where = name, when_and_where
        png = logo_from and logo_of(logo_from)
        self._logo = {logo_address(logo_from, png): png} if logo_from and png else {}
        self._heading: dict[str, Any] = {
            "event_name": fitted(name, 112, 9, 14),
            "when_and_where": fitted(when_and_where, 112, 5.5, 9),
            "logo": next(iter(self._logo), ""),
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
        files = {static(name): _static_file(name) for name in names} | self._logo
        return Document(f"{title} – {self.name}", translation.get_language(), tuple(pages), files)


class DocumentBuilder(Builder):
    def __init__(self, event: Event) -> None:
        super().__init__(event.title, date_and_venue(event), event)
        self.event = self._heading["event"] = event


def with_builder(
    build: Callable[Concatenate[DocumentBuilder, _Arguments], Document],
) -> Callable[Concatenate[Event, _Arguments], Document]:
    """Builds a document in the event's language, with a builder in place of the event.

    A refusal is in the reader's language, so it must be raised before this.
    """

    @wraps(build)
    def built(event: Event, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Document:
        with translation.override(event.language):
            return build(DocumentBuilder(event), *args, **kwargs)

    return built


@cache
def _static_file(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()
