from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from classroom.play.live.long_polling import long_poll
from classroom.play.live.sockets import TableSocket


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


# Django's stubs expect views, where Channels routes to ASGI applications.
_table: Any = TableSocket.as_asgi()
_refuse: Any = NoSuchSocket.as_asgi()

sockets = CookieMiddleware(
    URLRouter([path("play/<int:assignment_id>/socket/", _table), re_path("", _refuse)])
)


def with_long_polls(pages: Any) -> URLRouter:
    """A long poll bypasses Django's middleware, which would hold a thread for its whole wait."""
    poll: Any = CookieMiddleware(long_poll)
    return URLRouter([path("play/<int:assignment_id>/changes/", poll), re_path("", pages)])
