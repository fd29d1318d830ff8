"""Every way in, read from the URL resolver and the ASGI routing."""

from dataclasses import dataclass

from channels.routing import URLRouter
from django.urls import URLResolver, get_resolver

from classroom import asgi
from classroom.play import routing


@dataclass(frozen=True)
class Route:
    name: str  # a page's view name, or else its protocol and pattern
    protocol: str  # "page", or for what bypasses Django, "http" or "websocket"
    pattern: str
    parameters: tuple[str, ...]


def all_routes():
    found = list(_pages(get_resolver().url_patterns))
    for protocol, application in asgi.application.application_mapping.items():
        found += _bypasses(protocol, application)
    return found


def _pages(patterns, namespace="", prefix="", parameters=()):
    for each in patterns:
        pattern = prefix + str(each.pattern)
        known = (*parameters, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from _pages(each.url_patterns, inner, pattern, known)
        else:
            yield Route(namespace + (each.name or pattern), "page", pattern, known)


def _bypasses(protocol, application):
    while not isinstance(application, URLRouter):
        application = application.inner
    for each in application.routes:
        consumer = getattr(each.callback, "consumer_class", None)
        if each.callback is not asgi.pages and consumer is not routing.NoSuchSocket:
            pattern, parameters = str(each.pattern), tuple(each.pattern.regex.groupindex)
            yield Route(f"{protocol}:{pattern}", protocol, pattern, parameters)
