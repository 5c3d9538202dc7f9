from django.urls import include, path

from tournaments.views.incidents import clock, page

_incidents = [
    path("", page.incidents, name="incidents"),
    path("<int:sitting>/", page.incidents, name="sitting_incidents"),
    path("<int:sitting>/<int:table>/", page.incidents, name="table_incidents"),
    path("player/<int:number>/", page.incidents, name="player_incidents"),
    path("<int:sitting>/clock/", clock.change_clock, name="change_clock"),
    path("mend-seating/", page.update_seating, name="update_seating"),
]

urlpatterns = [path("o/<slug:slug>/incidents/", include(_incidents))]
