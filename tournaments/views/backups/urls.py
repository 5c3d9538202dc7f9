from django.urls import path

from tournaments.views.backups import archives, site_backups

urlpatterns = [
    path("o/<slug:slug>/archive/", archives.archive, name="archive"),
    path("o/<slug:slug>/archive/download/", archives.download, name="download_archive"),
    path("load/", archives.load_archive, name="load_archive"),
    path("backups/", site_backups.backups, name="backups"),
    path("backups/new/", site_backups.download_new, name="download_new_backup"),
    path("backups/delete/", site_backups.delete_older, name="delete_backups"),
    path("backups/files/<str:name>", site_backups.download, name="download_backup"),
]
