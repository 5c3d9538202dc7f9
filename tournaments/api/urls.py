from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView

from tournaments.api.reference import reference

# Routes are tried in order, so the busiest come first.
_PARTS = (
    *("sheets", "events", "format", "players", "sittings", "desk", "incidents"),
    *("standings", "live", "documents", "archives"),
)

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", reference, name="docs"),
    *(path("", include(f"tournaments.api.{part}")) for part in _PARTS),
]
