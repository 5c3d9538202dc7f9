from django.urls import path

from tournaments.views.demo import pages

urlpatterns = [
    path("demo/", pages.start, name="start_demo"),
    path("o/<slug:slug>/demo/delete/", pages.delete, name="delete_demo"),
]
