from django.urls import include, path

from journal.views import play

urlpatterns = [
    path("", include("journal.urls")),
    path("settings/", play.play, name="settings"),
]

handler400 = "solorpg.errors.bad_request"
handler403 = "solorpg.errors.forbidden"
handler404 = "solorpg.errors.not_found"
handler500 = "solorpg.errors.server_error"
