from django.urls import include, path

from tournaments.site import error_pages, static_files
from tournaments.views import site_wide

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error

_PAGES = (
    *("accounts.urls", "organiser.urls", "registration.urls", "desk.urls", "incidents.urls"),
    *("printing.urls", "host.urls", "undo", "archives", "backups", "readiness", "demo", "guides"),
    *("protests", "copies", "hand_over", "laptop", "restoring", "series.urls"),
)

urlpatterns = [
    # Routes are tried in order, so the busiest come first.
    path("api/v1/", include(("tournaments.api.urls", "api"))),
    path("", include("tournaments.views.public.urls")),
    path("healthz", site_wide.health, name="health"),
    path("language/<str:code>/", site_wide.choose_language, name="language"),
    path("words.js", static_files.words, name="words"),
    *(path("", include(f"tournaments.views.{part}")) for part in _PAGES),
]
