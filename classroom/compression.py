"""Compresses pages, minding BREACH: a compressed page's length can give away a secret in it.

That needs requests with the victim's cookies, which SameSite withholds from other sites. Besides,
Django pads each page by a random length and masks the CSRF token afresh every time.
"""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

AnyView = TypeVar("AnyView", bound=Callable[..., object])


def uncompressed(view: AnyView) -> AnyView:
    """Marks a view whose page holds a way to sign in."""
    view.__dict__["is_uncompressed"] = True
    return view


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        view = request.resolver_match and request.resolver_match.func
        # A POST's page may repeat what was typed, and is how password links are shown.
        if request.method == "POST" or getattr(view, "is_uncompressed", False):
            return response
        return super().process_response(request, response)
