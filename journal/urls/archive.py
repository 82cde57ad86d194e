from django.urls import path

from journal.views import play

urlpatterns = [
    path("campaigns/import/", play.play, name="import_campaign"),
]
