from django.urls import path

from journal.views import play

urlpatterns = [
    path("campaigns/<int:campaign_id>/story/", play.play, name="story"),
    path("campaigns/<int:campaign_id>/overview/", play.play, name="overview"),
    path("campaigns/<int:campaign_id>/rules/", play.play, name="rules"),
]
