"""Gzip for pages, styles and scripts. Fonts, pictures and downloads are left as they are."""

from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

_TEXT = ("text/", "application/json", "image/svg+xml")


class CompressTextMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(_TEXT)
        is_whole = request.method != "HEAD" and response.status_code != 206
        if not is_text or not is_whole or "Content-Disposition" in response:
            return response
        response = super().process_response(request, response)
        if isinstance(response, FileResponse) and "Content-Length" not in response:
            # Waitress closes the connection after any response of unknown length.
            content = response.getvalue()
            response.streaming_content, response["Content-Length"] = [content], len(content)
        return response
