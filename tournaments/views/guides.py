from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path(
        "help/", TemplateView.as_view(template_name="guides/organiser.html"), name="organiser_guide"
    ),
    path("help/table/", TemplateView.as_view(template_name="guides/host.html"), name="host_guide"),
]
