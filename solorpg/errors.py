"""What the player is told when a request fails: a page, or one line for the play screen's alert."""

import errno
import sqlite3
import sys
from collections.abc import Iterator

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

TOO_LARGE = (
    "That is too much to send. An entry can have 100,000 characters, "
    "a table file or picture 20 MB, and an archive 500 MB."
)
_NOT_WRITTEN = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
_POSTGRESQL_DISK_FULL = "53100"


def is_from_script(request: HttpRequest) -> bool:
    """Sent by htmx or `fetch`, which would put a whole page, or a redirect's, inside a panel."""
    return "HX-Request" in request.headers or (
        request.headers.get("Sec-Fetch-Mode") in ("cors", "same-origin")
    )


def failure(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    if is_from_script(request):
        text = f"{heading}. {advice}"
        return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")
    # Without the request, so that it needs nothing from a database that may be the trouble.
    context = {"heading": heading, "advice": advice, "was_form": request.method == "POST"}
    return HttpResponse(render_to_string("solorpg/error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return failure(request, 413, *TOO_LARGE.split(". ", 1))
    if isinstance(exception, DisallowedHost):
        advice = "Use the address that it printed on starting, or set SOLORPG_PUBLIC_URL to this."
        return failure(request, 400, "solorpg does not answer to this name", advice)
    return failure(request, 400, "That request could not be read", "Reload, and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failure(request, 403, "That is not allowed", "Nothing was changed.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Your text is kept: reload, and try again. solorpg needs cookies to be allowed."
    return failure(request, 403, "This page has expired", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "The address may be wrong, or what was here may be in the trash."
    return failure(request, 404, "There is nothing here", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception, and logs that afterwards."""
    errors = list(_with_causes(sys.exception()))
    if is_full_disk(sys.exception()):
        advice = "Your text is kept: free some space where solorpg runs, and try again."
        return failure(request, 507, "The disk is full, so that was not saved", advice)
    if any(getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY") for error in errors):
        advice = "Your text is kept: try again in a moment, or close any program that has it open."
        return failure(request, 503, "The database is busy, so that was not saved", advice)
    if any(isinstance(error, OperationalError) for error in errors):
        advice = "Your text is kept: try again in a moment. The server's log says more."
        return failure(request, 503, "The database cannot be reached", advice)
    advice = "Your text is kept: try again. If it fails again, the server's log says why."
    return failure(request, 500, "Something went wrong in solorpg", advice)


def is_full_disk(error: BaseException | None) -> bool:
    return any(
        getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        or getattr(cause, "sqlite_errorcode", None) in _NOT_WRITTEN
        or getattr(cause, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        for cause in _with_causes(error)
    )


def _with_causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
