"""Only our own pages may open a socket. Channels' validator ignores ports, so isn't enough."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings


def is_ours(scope: Mapping[str, Any]) -> bool:
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    secure = scope.get("scheme") == "wss" or settings.BEHIND_HTTPS_PROXY
    ours = {f"{'https' if secure else 'http'}://{headers.get(b'host')}"}
    if settings.PUBLIC_URL:
        ours.add(settings.PUBLIC_URL.lower())
    return headers.get(b"origin") in ours
