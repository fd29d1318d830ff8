"""Addresses to print or hand on."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme


def public_link(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    return request.build_absolute_uri(path)


def is_only_for_this_computer(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")


def local_path(asked: str) -> str:
    """A `next` address if it stays on this site, or else blank."""
    return asked if asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None) else ""
