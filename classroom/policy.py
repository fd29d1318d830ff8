"""The Content-Security-Policy: a page may use only this site's own files and sockets."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest
from django.http.response import HttpResponseBase

HEADER = "Content-Security-Policy"
# All that a policy can name. It has no way to write an IPv6 address.
ORIGIN = re.compile(r"(https?|wss?)://[a-z0-9.-]+(:[0-9]+)?", re.IGNORECASE)


def policy(*, sockets: Iterable[str] = (), framed_by: Iterable[str] = ()) -> str:
    directives = {
        "default-src": ["'none'"],
        "script-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'"],
        "connect-src": ["'self'", *filter(ORIGIN.fullmatch, sockets)],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": list(filter(ORIGIN.fullmatch, framed_by)) or ["'none'"],
    }
    return "; ".join(" ".join([name, *sources]) for name, sources in directives.items())


def allow_framing(response: HttpResponseBase, origins: Iterable[str]) -> None:
    """Let these sites, such as a school's learning platform, show the response in a frame."""
    if allowed := list(filter(ORIGIN.fullmatch, origins)):
        response.__dict__.update(framed_by=allowed, xframe_options_exempt=True)


class PolicyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        framed_by = getattr(response, "framed_by", ())
        response[HEADER] = policy(sockets=_own_sockets(request), framed_by=framed_by)
        return response


def _own_sockets(request: HttpRequest) -> list[str]:
    """Named in full, because before Safari 15.4 'self' doesn't cover a WebSocket."""
    sites = [settings.PUBLIC_URL] if settings.PUBLIC_URL else []
    with suppress(DisallowedHost):
        sites.append(f"{request.scheme}://{request.get_host()}")
    return list(dict.fromkeys(site.replace("http", "ws", 1) for site in sites))
