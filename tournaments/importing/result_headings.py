"""The headings that results have beside those of an entry list, and the figures under them."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from tournaments.importing.headings import is_heading, normalize

# The surest first. They are matched against normalized text, in which “poeng” is “pong”.
DATE = (r"(?:spille|turnerings|game |event )?(?:dato|date)", r"(?:spille)?(?:kveld|dag)|night|day")
POINTS = (
    r"(?:spille|game )?(?:pong|points?|pts|score)|pongsum",
    r"(?:sum|total|totalt|slutt|final) ?(?:pong|points|score)|(?:pong|points) (?:sum|totalt?)",
    r"resultat|result|sum|totalt?|p",
)
RANK = (r"plass|plassering|pl|rank|ranking|rang|place|placing|pos|position|posisjon", r"nr|no|#")

_SUMMARY = re.compile(
    r"(?:sum|totalt?|sammenlagt|i alt|antall|count|snitt|gjennomsnitt|average|avg|mean|beste?"
    r"|tellende|kvelder|nights|spilt|played|seire|wins|vinner|winner|maks|max|min|median)"
    r"(?: (?:\d+|av|of|pr|per|pong|points|score|beste?|kveld(?:er)?|nights?|spillere|players"
    r"|deltakere|totalt?|sum|spilt|played))*"
)
_MINUS = str.maketrans("−–—‐‑", "-----")
_UNIT = re.compile(r" ?(?:p|pts?|poeng|points)\.?$", re.IGNORECASE)
_GROUPED = re.compile(r"(?<=\d)[ '’](?=\d{3}\b)")
_FIGURE = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{0,20})?(?:[eE][-+]?0*\d)?")


def columns_headed(patterns: Sequence[str], headings: Sequence[str]) -> list[int]:
    """The columns whose headings fit the first of the patterns that any fits."""
    plain = [normalize(re.sub(r"\(.*\)", "", heading)) for heading in headings]
    for pattern in patterns:
        if found := [i for i, text in enumerate(plain) if text and re.fullmatch(pattern, text)]:
            return found
    return []


def is_summary(text: str) -> bool:
    """Whether a row or a column with this name is worked out from the others."""
    return bool(_SUMMARY.fullmatch(normalize(text)))


@lru_cache(maxsize=4096)
def is_result_heading(text: str) -> bool:
    known = columns_headed([*DATE, *POINTS, *RANK], [text])
    return bool(known) or is_summary(text) or is_heading(text)


def parse_figure(text: str) -> Decimal | None:
    """With a decimal comma or point, any dash before or after for a minus, and grouping spaces."""
    text = _GROUPED.sub("", _UNIT.sub("", text.translate(_MINUS).lstrip("'"))).replace("- ", "-")
    if text.endswith("-") and text[0].isdecimal():
        text = f"-{text[:-1]}"
    return Decimal(text.replace(",", ".")) if _FIGURE.fullmatch(text) else None
