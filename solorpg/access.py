"""Who is playing. Until the first account is made, it is the one built-in local player."""

from collections.abc import Callable

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse

# No account can have this name, since usernames cannot hold spaces.
LOCAL_PLAYER = "local player"


def local_player() -> User | None:
    return User.objects.filter(username=LOCAL_PLAYER).first()


def player_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)  # LoginRequiredMiddleware has seen to that.
    return request.user


class LocalPlayerMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if player := local_player():
            request.user = player
        return self.get_response(request)
