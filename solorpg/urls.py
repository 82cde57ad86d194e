from django.urls import include, path

from journal.views import play

urlpatterns = [
    path("", include("journal.urls")),
    path("settings/", play.play, name="settings"),
]
