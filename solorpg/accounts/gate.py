"""What happens to someone who is not signed in."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from solorpg import network
from solorpg.errors import failure, is_from_script

_MAX_SIGN_IN_BYTES = 16_000


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def process_view(
        self, request: HttpRequest, view_func: Callable[..., Any], view_args: Any, view_kwargs: Any
    ) -> Any:
        if refusal := super().process_view(request, view_func, view_args, view_kwargs):
            return refusal
        # The large limits are for players. A failed sign-in is even kept in the database.
        length = request.headers.get("Content-Length", "")
        is_long = length.isdecimal() and (len(length) > 9 or int(length) > _MAX_SIGN_IN_BYTES)
        if is_long and not getattr(view_func, "login_required", True):
            return failure(request, 413, "That is too much to send", "Try a shorter password.")
        return None

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_from_script(request):
            advice = "Your text is kept: reload the page, and sign in again."
            return failure(request, 401, "You have been signed out", advice)
        if request.method == "POST":  # Afterwards, back to the page that the form was on.
            return redirect_to_login(_referring_path(request))
        return super().handle_no_permission(request, view_func)


def _referring_path(request: HttpRequest) -> str:
    try:
        return urlsplit(request.headers.get("Referer", "/")).path
    except ValueError:
        return "/"


def visitor_address(request: HttpRequest) -> str | None:
    """Behind a proxy, the address that the proxy added: a visitor can forge any before it."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]
    address = network.ip_address(forwarded) if settings.SECURE_PROXY_SSL_HEADER else None
    return str(address) if address else request.META.get("REMOTE_ADDR") or None


def locked_out(request: HttpRequest, response: HttpResponse, credentials: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    return render(request, "registration/locked_out.html", {"minutes": minutes}, status=429)
