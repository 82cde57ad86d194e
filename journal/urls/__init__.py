"""The journal's addresses, a module for each part of the app."""

from journal.urls import archive, export, play, story, tables, world

urlpatterns = [
    *play.urlpatterns,
    *story.urlpatterns,
    *world.urlpatterns,
    *tables.urlpatterns,
    *export.urlpatterns,
    *archive.urlpatterns,
]
