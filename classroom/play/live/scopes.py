"""What Django's middleware would work out, for the connections that bypass it."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from django.conf import settings

from classroom.play.access import Admission, admit

Scope = Mapping[str, Any]


def is_our_origin(scope: Scope) -> bool:
    """Channels' own validator ignores ports, and passes everything when any host is allowed."""
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    secure = scope.get("scheme") == "wss" or settings.BEHIND_HTTPS_PROXY
    ours = {f"{'https' if secure else 'http'}://{headers.get(b'host')}"}
    if settings.PUBLIC_URL:
        ours.add(settings.PUBLIC_URL.lower())
    return headers.get(b"origin") in ours


def query(scope: Scope) -> dict[str, str]:
    return dict(parse_qsl(scope["query_string"].decode("latin-1")))


def language(scope: Scope) -> str:
    """That of the page, which passes it along."""
    asked = query(scope).get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


async def admission(scope: Scope, *, active: bool) -> Admission | None:
    session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
    assignment_id = scope["url_route"]["kwargs"]["assignment_id"]
    return await database_sync_to_async(admit)(session_key, assignment_id, active=active)
