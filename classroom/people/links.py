"""Addresses to print or hand on."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def public_link(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    return request.build_absolute_uri(path)


def is_only_for_this_computer(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
