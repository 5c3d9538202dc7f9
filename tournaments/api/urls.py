from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

# Routes are tried in order, so the busiest come first.
_PARTS = (
    *("sheets", "events", "players", "sittings", "desk", "incidents"),
    *("standings", "clubs", "live", "documents", "archives", "series", "people", "protests"),
    *("results_import", "qualifiers", "hand_over", "copies", "screens", "programme", "prizes"),
)

_reference = SpectacularSwaggerSplitView.as_view(
    url_name="api:schema", template_name="api/docs.html"
)

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", _reference, name="docs"),
    *(path("", include(f"tournaments.api.{part}")) for part in _PARTS),
]
