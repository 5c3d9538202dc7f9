from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from tournaments.site import error_pages
from tournaments.views import site_wide

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error

urlpatterns = [
    # Routes are tried in order, so the busiest come first.
    path("", include("tournaments.views.public.urls")),
    path("api/v1/", include(("tournaments.api.urls", "api"))),
    path("healthz", site_wide.health, name="health"),
    path("language/<str:code>/", site_wide.choose_language, name="language"),
    path(
        "words.js",
        cache_control(max_age=600)(JavaScriptCatalog.as_view(packages=["tournaments"])),
        name="words",
    ),
    path("", include("tournaments.views.accounts.urls")),
    path("", include("tournaments.views.organiser.urls")),
    path("", include("tournaments.views.registration.urls")),
    path("", include("tournaments.views.desk.urls")),
    path("", include("tournaments.views.incidents.urls")),
    path("", include("tournaments.views.undo")),
    path("", include("tournaments.views.printing.urls")),
    path("", include("tournaments.views.readiness.urls")),
    path("", include("tournaments.views.backups.urls")),
    path("", include("tournaments.views.host.urls")),
    path("", include("tournaments.views.demo.urls")),
    path("", include("tournaments.views.guides.urls")),
]
