from django.urls import path

from tournaments.views.public import (
    about,
    ceremony,
    front,
    hall,
    hall_controls,
    invitation,
    player_statistics,
    players,
    prizes,
    sharing,
    standings,
    steering,
    tables,
)

urlpatterns = [
    path("e/<slug:slug>/", standings.standings_page, name="public"),
    path("e/<slug:slug>/seating/", tables.seating, name="public_seating"),
    path("e/<slug:slug>/sheet/<int:sitting>/<int:table>/", tables.sheet, name="public_sheet"),
    path("e/<slug:slug>/player/<int:number>/", players.player_page, name="public_player"),
    path(
        "e/<slug:slug>/player/<int:number>/statistics/",
        player_statistics.statistics_page,
        name="player_statistics",
    ),
    path("e/<slug:slug>/programme/", invitation.programme, name="public_programme"),
    path("e/<slug:slug>/clubs/", prizes.clubs, name="public_clubs"),
    path("e/<slug:slug>/prizes/", prizes.prizes, name="public_prizes"),
    path("e/<slug:slug>/share.png", sharing.picture, name="share_picture"),
    path("e/<slug:slug>/rules/", about.rules, name="public_rules"),
    path("e/<slug:slug>/statistics/", about.statistics, name="public_statistics"),
    path("e/<slug:slug>/hall/", hall.screen, name="hall"),
    path("o/<slug:slug>/hall/", hall_controls.controls, name="hall_controls"),
    path("o/<slug:slug>/hall/<int:number>/", steering.steer, name="hall_steer"),
    path("o/<slug:slug>/hall/result/", steering.hold_result, name="hall_result"),
    path("o/<slug:slug>/hall/podium/", ceremony.podium_step, name="hall_podium"),
    path("", front.front, name="front"),
]
