from django.urls import path

from journal.views import play

urlpatterns = [
    path("campaigns/<int:campaign_id>/world/", play.play, name="world"),
    path("campaigns/<int:campaign_id>/world/<int:number>/", play.play, name="subject"),
    path("campaigns/<int:campaign_id>/search/", play.play, name="search"),
    path("campaigns/<int:campaign_id>/trash/", play.play, name="trash"),
    path("trash/", play.play, name="deleted_campaigns"),
]
