"""The pages about the installation itself."""

import sqlite3

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from solorpg.access import LOCAL_PLAYER, player_of
from solorpg.backups import shelf
from solorpg.backups.daily import DailyBackupMiddleware
from solorpg.database import Damaged, database_file


@require_safe
@never_cache
def installation(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context: dict[str, object] = {"player": player, "is_local": player.username == LOCAL_PLAYER}
    if database_file():
        context |= {
            "database": database_file(),
            "at_the_server": _keeps_the_server(player),
            "last_backed_up": shelf.last_backed_up(),
            "failure": DailyBackupMiddleware.failure,
            "folder": shelf.folder(),
            "snapshots": shelf.snapshots(),
            "kept": shelf.KEPT | {"monthly": shelf.MONTHS_KEPT},
        }
    return render(request, "solorpg/settings.html", context)


@require_POST
def back_up(request: HttpRequest) -> HttpResponse:
    if not database_file() or not _keeps_the_server(player_of(request)):
        raise PermissionDenied
    try:
        shelf.take("manual")
    except (Damaged, OSError, sqlite3.Error) as error:
        messages.error(request, f"The backup failed: {error}. Earlier backups are untouched.")
    else:
        DailyBackupMiddleware.failure = ""
        messages.success(request, "Backed up, and the copy has been checked.")
    return redirect("settings")


@login_not_required
@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    User.objects.exists()  # If the database does not answer, the error handler says 503.
    return HttpResponse("ok\n", content_type="text/plain")


def _keeps_the_server(player: User) -> bool:
    """At home everyone does. On a public server, it is the first account."""
    return not settings.PUBLIC_URL or player.is_staff
