from django.urls import path

from tournaments.views.host import codes, own_table, sheet
from tournaments.views.organiser import control, no_printer

_TABLE = "sittings/<int:sitting>/tables/<int:table>"

urlpatterns = [
    path("t/", codes.enter_code, name="enter_code"),
    path("t/worker.js", sheet.worker, name="host_worker"),
    path("t/ask-spares.js", sheet.ask_spares, name="ask_spares"),
    path("t/<slug:key>/", sheet.host, name="host"),
    path("p/", own_table.own_table, name="own_table"),
    path("p/name/", own_table.pick_name, name="pick_name"),
    path("p/place/", own_table.place, name="own_place"),
    path("p/<slug:key>/", own_table.scanned, name="shared_code"),
    path("o/<slug:slug>/codes/", no_printer.table_codes, name="table_codes"),
    path("o/<slug:slug>/codes/shared/", no_printer.set_shared_code, name="set_shared_code"),
    path(f"o/<slug:slug>/{_TABLE}/answer/", control.answer_call, name="answer_call"),
]
