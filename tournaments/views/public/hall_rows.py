"""The rows of the hall screen's standings. A template takes several times as long over them."""

from html import escape

from django.utils.safestring import SafeString

from tournaments.standings.rows import Row, Section
from tournaments.views.templatetags.game import club

_FIGURES = 2


def rows_of(section: Section) -> SafeString:
    return SafeString("".join(map(_row, section.rows)))


def _row(row: Row) -> str:
    player = row.player
    marks = {"above": row.above_cut, "cut": row.last_above_cut, "border": row.border}
    rank = f"{row.rank or '–'}{'*' if row.figures.provisional else ''}"
    beside = _spans([("club", club(player)), ("badge", row.status)])
    return (
        f'<tr id="p{player.number}" class="{" ".join(name for name, on in marks.items() if on)}">'
        f'<td class="rank">{rank}</td><th scope="row"><b>{escape(player.label)}</b> {beside}'
        f"<small>{_spans(row.remarks_by_kind)}</small></th>"
        f"{''.join(f'<td>{escape(value)}</td>' for value in row.values[:_FIGURES])}</tr>"
    )


def _spans(parts: list[tuple[str, str]]) -> str:
    return "".join(f'<span class="{kind}">{escape(text)} </span>' for kind, text in parts if text)
