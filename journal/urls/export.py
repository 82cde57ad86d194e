from django.urls import path

from journal.views import play

urlpatterns = [
    path("campaigns/<int:campaign_id>/export/", play.play, name="export"),
]
