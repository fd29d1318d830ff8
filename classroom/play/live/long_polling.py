"""For networks that block WebSockets: a GET that waits until the table has changed.

The page sends the `stamp` of the last answer, and each region's digest under the region's name.
Its moves go to an ordinary view, which has the CSRF check.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from channels.db import database_sync_to_async
from django.utils import timezone, translation

from classroom import broadcast
from classroom.people import idle
from classroom.play import attendance, presence
from classroom.play.access import Admission
from classroom.play.live import scopes
from classroom.play.live.rooms import Room
from classroom.play.screens import regions
from classroom.play.snapshot import Snapshot
from classroom.policy import policy

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

# Short enough for proxies' time-outs, and for the page to notice a dead connection.
LONGEST_WAIT_SECONDS = 15


class _Watcher:
    def __init__(self, stamp: str) -> None:
        self.stamp = stamp
        self.table: Snapshot | None = None  # once it differs from the stamp
        self.is_over = False
        self.stirred = asyncio.Event()

    def show(self, table: Snapshot) -> None:
        if table.stamp != self.stamp:
            self.table = table
            self.stirred.set()

    def give_up(self) -> None:
        self.is_over = True
        self.stirred.set()


async def long_poll(scope: scopes.Scope, receive: Receive, send: Send) -> None:
    if scope["method"] != "GET":
        return await _respond(send, 405)
    admitted = await scopes.admission(scope, active=False)
    if admitted is None:
        return await _respond(send, 401)
    await database_sync_to_async(attendance.note_seen)(
        admitted.company, admitted.assignment_id, timezone.now()
    )
    shown = scopes.query(scope)
    watcher = _Watcher(shown.get("stamp", ""))
    with _watching(watcher, admitted, receive):
        while await watcher.stirred.wait() and not (watcher.table or watcher.is_over):
            watcher.stirred.clear()
            # Only news of a sign-in, or of a change of table, stirs it without ending it.
            if (still := await scopes.admission(scope, active=False)) is None:
                await database_sync_to_async(presence.leave)(
                    admitted.company,
                    admitted.session_key,
                    timezone.now(),
                    table_id=admitted.table_id,
                )
                return await _respond(send, 401)
            if still.table_id != admitted.table_id:
                return await _respond(send, 204)
    if (table := watcher.table) is None:
        return await _respond(send, 204)
    with translation.override(scopes.language(scope)):
        drawn = regions.draw(table, admitted.student_ids, timezone.now())
    changed = (region for region in drawn.values() if region.digest != shown.get(region.name))
    return await _respond(send, 200, regions.as_swaps(changed), table.stamp)


@contextmanager
def _watching(watcher: _Watcher, admitted: Admission, receive: Receive) -> Iterator[None]:
    async def notice_hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        watcher.give_up()

    loop = asyncio.get_running_loop()
    with ExitStack() as undo:
        undo.callback(Room.enter(admitted.table_id, watcher).leave, watcher)
        undo.callback(loop.create_task(notice_hang_up()).cancel)
        undo.callback(loop.call_later(LONGEST_WAIT_SECONDS, watcher.give_up).cancel)
        for student_id in admitted.student_ids:
            undo.callback(broadcast.subscribe(idle.topic(student_id), watcher.stirred.set))
        yield


async def _respond(send: Send, status: int, html: str = "", stamp: str = "") -> None:
    headers = [
        (b"content-type", b"text/html; charset=utf-8"),
        (b"cache-control", b"no-store"),
        (b"content-security-policy", policy().encode()),
        (b"x-content-type-options", b"nosniff"),
        (b"x-stamp", stamp.encode()),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": html.encode()})
