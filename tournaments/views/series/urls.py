from django.urls import include, path

from tournaments.views.series import imports, nights, people, prints, public, settings

_private = [
    path("", nights.home, name="series"),
    path("events/", nights.add_events, name="add_to_series"),
    path("events/<int:pk>/remove/", nights.remove_event, name="remove_from_series"),
    path("import/", imports.import_nights, name="import_nights"),
    path("imported/<int:pk>/", imports.imported_night, name="imported_night"),
    path("imported/<int:pk>/remove/", nights.remove_imported, name="remove_imported_night"),
    path("roster/", people.roster_page, name="roster"),
    path("roster/<int:number>/", people.person_page, name="person"),
    path("roster/<int:number>/part/", people.part, name="part_person"),
    path("roster/<int:number>/anonymise/", people.anonymise, name="anonymise_person"),
    path("roster/questions/<int:pk>/", people.answer, name="same_person"),
    path("print/diplomas.pdf", prints.diplomas, name="print_season_diplomas"),
    path("settings/", settings.settings, name="series_settings"),
    path("settings/seasons/new/", settings.new_season, name="new_season"),
    path("settings/seasons/<int:pk>/", settings.season, name="season"),
    path("settings/invitations/", settings.invite, name="invite_to_series"),
    path(
        "settings/invitations/<int:pk>/cancel/",
        settings.cancel_invitation,
        name="cancel_series_invitation",
    ),
    path("settings/organisers/<int:pk>/remove/", settings.remove_member, name="remove_organiser"),
    path("settings/delete/", settings.delete, name="delete_series"),
]

urlpatterns = [
    path("s/<slug:slug>/", public.table_page, name="public_series"),
    path("s/<slug:slug>/person/<int:number>/", public.person_page, name="public_person"),
    path("s/<slug:slug>/results.pdf", prints.table, name="print_season"),
    path("s/<slug:slug>/season.<slug:kind>", prints.spreadsheet, name="export_season"),
    path("series/", nights.new_series, name="new_series"),
    path("series/<slug:slug>/", include(_private)),
]
