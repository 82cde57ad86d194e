"""Every route in the URLconf."""

from django.urls import URLResolver, get_resolver


def routes(resolver=None, prefix=""):
    for pattern in (resolver or get_resolver()).url_patterns:
        route = prefix + str(pattern.pattern)
        yield from routes(pattern, route) if isinstance(pattern, URLResolver) else [route]


ROUTES = list(routes())
