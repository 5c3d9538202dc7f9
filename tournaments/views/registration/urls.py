from django.urls import path

from tournaments.views.registration import (
    check_in,
    clubs,
    entry_lists,
    players,
    privacy,
    public_form,
    qualifiers,
    sign_ups,
)

urlpatterns = [
    path("o/<slug:slug>/players/", players.players, name="players"),
    path("o/<slug:slug>/players/chosen/", players.change_chosen, name="change_players"),
    path("o/<slug:slug>/players/clubs/", clubs.clubs, name="clubs"),
    path("o/<slug:slug>/players/import/", entry_lists.import_players, name="import_players"),
    path("o/<slug:slug>/players/qualifiers/", qualifiers.qualifiers, name="qualifiers"),
    path("o/<slug:slug>/players/reserves/<int:pk>/", qualifiers.call_in, name="call_in_reserve"),
    path(
        "o/<slug:slug>/players/reserves/<int:pk>/remove/",
        qualifiers.strike_off,
        name="remove_reserve",
    ),
    path("o/<slug:slug>/players/<int:number>/", players.player_page, name="player"),
    path("o/<slug:slug>/players/<int:number>/remove/", players.remove, name="remove_player"),
    path("o/<slug:slug>/players/<int:number>/anonymise/", privacy.anonymise, name="anonymise"),
    path("o/<slug:slug>/players/sign-ups/", sign_ups.sign_ups, name="sign_ups"),
    path("o/<slug:slug>/players/sign-ups/remove/", sign_ups.remove, name="remove_sign_ups"),
    path("o/<slug:slug>/players/sign-ups/<int:number>/admit/", sign_ups.admit, name="admit"),
    path("o/<slug:slug>/check-in/", check_in.check_in, name="check_in"),
    path("o/<slug:slug>/check-in/everyone/", check_in.everyone_is_here, name="everyone_is_here"),
    path("o/<slug:slug>/check-in/walk-in/", check_in.walk_in, name="walk_in"),
    path("o/<slug:slug>/check-in/<int:number>/", check_in.edit_player, name="check_in_player"),
    path("o/<slug:slug>/check-in/<int:number>/tick/", check_in.tick, name="tick"),
    path("o/<slug:slug>/delete/", privacy.delete_event, name="delete_event"),
    path("e/<slug:slug>/sign-up/", public_form.sign_up, name="sign_up"),
    path("e/<slug:slug>/sign-up/<slug:key>/", public_form.own_sign_up, name="own_sign_up"),
]
