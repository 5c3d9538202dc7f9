"""Paper cards, corrections and a sheet's history."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from rest_framework.authentication import SessionAuthentication, TokenAuthentication
from rest_framework.decorators import authentication_classes, parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api import desk_serializers as shapes
from tournaments.api.fields import entry_from
from tournaments.api.requests import body, event_view
from tournaments.common import limits
from tournaments.common.exceptions import Conflict
from tournaments.common.limits import body_limit
from tournaments.core.access import Actor, table_at
from tournaments.models import Change, Event, Role, Table
from tournaments.sheets import corrections, paper
from tournaments.sheets.card_files import read_card_file
from tournaments.sheets.earlier_values import earlier_sheet
from tournaments.sheets.state import card_data, state_of
from tournaments.sheets.table_sheet import sheet_of

# The keyboard grid calls these routes from a signed-in browser.
_from_the_grid_too = authentication_classes([TokenAuthentication, SessionAuthentication])


def _table_view(methods: list[str]) -> Callable[[Callable[..., Response]], Any]:
    """Desk helpers get this far. The services refuse what only an organiser may do."""

    def decorate(view: Callable[..., Response]) -> Any:
        @wraps(view)
        def at_table(request: Request, event: Event, by: Actor, **route: int) -> Response:
            table = table_at(event, route.pop("sitting"), route.pop("table"))
            return view(request, table, by, **route)

        return event_view(methods, Role.DESK)(at_table)

    return decorate


def _reply(table: Table, write: Callable[[], Change | None]) -> Response:
    """The card as it stands afterwards. A stale write is answered with it too."""
    try:
        change = write()
    except Conflict as conflict:
        if conflict.code == "stale_revision":
            conflict.facts["card"] = card_data(sheet_of(table))
        raise
    return Response(card_data(sheet_of(table)) | {"change": change and change.pk})


@extend_schema(request=shapes.TypedCardSerializer, responses=shapes.CardSerializer)
@_table_view(["GET", "PUT"])
@_from_the_grid_too
def card(request: Request, table: Table, by: Actor) -> Response:
    """The whole sheet. A PUT replaces it in one go or not at all, and a retry is safe."""
    if request.method != "PUT":
        return Response(card_data(sheet_of(table)))
    typed = body(shapes.TypedCardSerializer, request)
    if request.auth is None:
        # A person at the grid must have said yes to each round that goes.
        typed.setdefault("removing", [])
    ruling = typed.pop("ruling")
    entries = [
        entry_from(row["bids"], row["tricks"], row["trump"], ruling) for row in typed.pop("rounds")
    ]
    return _reply(table, lambda: paper.save_card(table, entries, **typed, by=by))


@body_limit(limits.ENTRY_LIST_BYTES)
@extend_schema(request=shapes.SheetFileSerializer, responses=shapes.ReadCardSerializer)
@_table_view(["POST"])
@_from_the_grid_too
@parser_classes([MultiPartParser])
def card_file(request: Request, table: Table, by: Actor) -> Response:
    """Reads a sheet file into the table's seat order. Nothing is stored until the card is PUT."""
    sent = body(shapes.SheetFileSerializer, request)
    data = sent["file"].read()
    return Response(read_card_file(sheet_of(table), data, table.first_dealer, sent["encoding"]))


@extend_schema(methods=["PUT"], request=shapes.TotalsSerializer, responses=shapes.CardSerializer)
@extend_schema(
    methods=["DELETE"], request=shapes.CorrectionSerializer, responses={200: shapes.CardSerializer}
)
@_table_view(["PUT", "DELETE"])
def totals(request: Request, table: Table, by: Actor) -> Response:
    """Signed totals, without adjustments. They count as a finished game until it is typed."""
    if request.method == "PUT":
        signed = body(shapes.TotalsSerializer, request)
        return _reply(table, lambda: paper.enter_totals(table, **signed, by=by))
    given = body(shapes.CorrectionSerializer, request)
    return _reply(table, lambda: paper.remove_totals(table, **given, by=by))


@extend_schema(request=shapes.DecisionSerializer, responses=shapes.CardSerializer)
@_table_view(["POST"])
def decide(request: Request, table: Table, by: Actor) -> Response:
    """Says whether the signed totals or the saved rounds count, where the two differ."""
    given = body(shapes.DecisionSerializer, request)
    return _reply(table, lambda: paper.decide(table, **given, by=by))


@extend_schema(request=None, responses={204: None})
@_table_view(["PUT", "DELETE"])
def on_paper(request: Request, table: Table, by: Actor) -> Response:
    paper.set_on_paper(table, request.method == "PUT", by=by)
    return Response(status=204)


@extend_schema(request=None, responses={204: None})
@event_view(["PUT", "DELETE"], Role.DESK)
def all_on_paper(request: Request, event: Event, by: Actor, sitting: int) -> Response:
    """Every unfinished table of the sitting."""
    found = get_object_or_404(event.sittings, number=sitting)
    paper.set_all_on_paper(found, request.method == "PUT", by=by)
    return Response(status=204)


@extend_schema(responses=shapes.ChangeSerializer(many=True))
@_table_view(["GET"])
def history(request: Request, table: Table, by: Actor) -> Response:
    """Oldest first. `actor` is empty for the table's host."""
    return Response(shapes.ChangeSerializer(table.changes.all(), many=True).data)


@extend_schema(request=shapes.PutBackSerializer, responses=shapes.PutBackCardSerializer)
@_table_view(["POST"])
def put_back(request: Request, table: Table, by: Actor, change: int) -> Response:
    """Gives back the value that this line of the history replaced."""
    line = get_object_or_404(table.changes, pk=change)
    given = body(shapes.PutBackSerializer, request)
    reply = _reply(table, lambda: corrections.put_back(table, line, **given, by=by))
    reply.data["kept"] = earlier_sheet(state_of(sheet_of(table)), line).kept
    return reply


@extend_schema(request=shapes.CorrectionSerializer, responses=shapes.CardSerializer)
@_table_view(["POST"])
def reset(request: Request, table: Table, by: Actor) -> Response:
    """Empties the sheet and keeps its adjustments. Putting back `change` undoes it."""
    given = body(shapes.CorrectionSerializer, request)
    return _reply(table, lambda: corrections.reset_sheet(table, **given, by=by))


@extend_schema(request=shapes.ReopeningSerializer, responses=shapes.CardSerializer)
@_table_view(["POST"])
def reopen(request: Request, table: Table, by: Actor) -> Response:
    corrections.reopen(table, **body(shapes.ReopeningSerializer, request), by=by)
    return Response(card_data(sheet_of(table)))


@extend_schema(request=None, responses=shapes.KeySerializer)
@_table_view(["POST"])
def replace_key(request: Request, table: Table, by: Actor) -> Response:
    """The old key and code stop working, and the card is marked for reprinting."""
    corrections.replace_key(table, by=by)
    return Response(shapes.KeySerializer(table).data)


_table = [
    path("card/", card, name="card"),
    path("card/file/", card_file, name="card_file"),
    path("totals/", totals, name="totals"),
    path("decide/", decide, name="decide"),
    path("paper/", on_paper, name="on_paper"),
    path("history/", history, name="sheet_history"),
    path("history/<int:change>/put-back/", put_back, name="put_back"),
    path("reset/", reset, name="reset"),
    path("reopen/", reopen, name="reopen"),
    path("key/", replace_key, name="replace_key"),
]

urlpatterns = [
    path("events/<slug:slug>/sittings/<int:sitting>/paper/", all_on_paper, name="all_on_paper"),
    path("events/<slug:slug>/sittings/<int:sitting>/tables/<int:table>/", include(_table)),
]
