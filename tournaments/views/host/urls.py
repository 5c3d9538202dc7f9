from django.urls import path

from tournaments.views.host import codes, sheet
from tournaments.views.organiser import control

_TABLE = "sittings/<int:sitting>/tables/<int:table>"

urlpatterns = [
    path("t/", codes.enter_code, name="enter_code"),
    path("t/worker.js", sheet.worker, name="host_worker"),
    path("t/<slug:key>/", sheet.host, name="host"),
    path(f"o/<slug:slug>/{_TABLE}/answer/", control.answer_call, name="answer_call"),
]
