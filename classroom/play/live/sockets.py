"""One child's WebSocket. Their seat comes from the signed-in session, never from a message."""

import asyncio
import logging
from collections.abc import Container
from contextlib import suppress
from datetime import datetime
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils import timezone, translation

from classroom import broadcast
from classroom.people import idle
from classroom.people.models import User
from classroom.play import attendance, presence
from classroom.play.access import Admission
from classroom.play.live import messages, scopes
from classroom.play.live.rooms import Room
from classroom.play.screens import regions, replies
from classroom.play.snapshot import Snapshot
from games.engine import Refused

logger = logging.getLogger(__name__)

NOT_ADMITTED = 4401  # the page leaves, where after any other close it reconnects
BROKEN = 1011
START_AGAIN = 1012
# Browsers don't show scripts the protocol's own pings, so a page needs these to notice silence.
PING, PONG = "ping", "pong"


class TableSocket(AsyncWebsocketConsumer):
    admission: Admission
    room: Room | None = None

    async def connect(self) -> None:
        if not scopes.is_our_origin(self.scope):
            await self.close()
            return
        await self.accept()
        admission = await self._admit(active=False)
        if admission is None:
            await self.close(NOT_ADMITTED)
            return
        self.admission = admission
        self.language = scopes.language(self.scope)
        self.active_at = 0.0
        self.seen_at: datetime | None = None
        self.table: Snapshot | None = None
        self.replies: list[tuple[str, Refused | None]] = []
        self.changed, self.in_doubt = asyncio.Event(), asyncio.Event()
        self.unsubscribes = [
            broadcast.subscribe(idle.topic(student_id), self.in_doubt.set)
            for student_id in admission.student_ids
        ]
        self.in_doubt.set()  # a sign-out may have come just before subscribing
        self.tasks = [asyncio.create_task(self._keep_drawn()), asyncio.create_task(self._guard())]
        self.room = Room.enter(admission.table_id, self)

    async def disconnect(self, code: int) -> None:
        if not self._leave():
            return
        with suppress(DatabaseError):
            if await self._admit(active=False) is None:
                await self._give_up_seat()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if (room := self.room) is None:
            return
        if text_data == PING:
            await self.send(PONG)
            with suppress(DatabaseError):
                await self._note_seen()
            return
        move_id, refusal = "", None
        try:
            message = messages.parse(text_data or "")
            move_id = message.move.id
            await self._note_activity()
            await database_sync_to_async(messages.carry_out)(
                message, self.admission, timezone.now()
            )
        except Refused as refused:
            refusal = refused
        except DatabaseError:
            logger.exception("Could not save a move at table %d", room.table_id)
            refusal = Refused("unavailable")
        else:
            await room.refreshed()  # so the reply never overtakes what the move changed
        self.replies.append((move_id, refusal))
        self.changed.set()

    async def send(self, *args: Any, **kwargs: Any) -> None:
        with suppress(OSError):  # the browser has gone, and `disconnect` follows
            await super().send(*args, **kwargs)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        with suppress(OSError):
            await super().close(code, reason)

    def show(self, table: Snapshot) -> None:
        if self.table is None or table.stamp != self.table.stamp:
            self.table = table
            self.changed.set()

    async def _keep_drawn(self) -> None:
        """Sends what differs from last time. A slow reader skips ahead, and delays nobody else."""
        sent: dict[str, regions.Region] = {}
        try:
            while await self.changed.wait():
                self.changed.clear()
                with translation.override(self.language):
                    drawn = self._draw()
                    answers = [replies.reply(*each) for each in self.replies]
                self.replies.clear()
                changes = [region for name, region in drawn.items() if region != sent.get(name)]
                sent = drawn
                if html := regions.as_swaps(changes + answers):
                    await self.send(html)
        except Exception:
            logger.exception("Could not draw table %d", self.admission.table_id)
            await self.close(BROKEN)

    def _draw(self) -> dict[str, regions.Region]:
        if self.table is None:
            return {}
        return regions.draw(self.table, self.admission.student_ids, timezone.now())

    async def _guard(self) -> None:
        """Closes the socket once the child is signed out, by anyone, in any process."""
        seconds_left = self.admission.seconds_left
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self.in_doubt.wait(), seconds_left)
            self.in_doubt.clear()
            try:
                admission = await self._admit(active=False)
            except DatabaseError:
                seconds_left = 1
                continue
            if admission is None:
                break
            if admission != self.admission:
                # A friend has come or gone, or they were moved. Reconnecting picks that up.
                self._leave()
                await self._give_up_seat(staying=admission.company)
                await self.close(START_AGAIN)
                return
            seconds_left = admission.seconds_left
        self._leave()
        await self.close(NOT_ADMITTED)
        await self._give_up_seat()

    async def _note_seen(self) -> None:
        now = timezone.now()
        if self.seen_at is None or now - self.seen_at >= attendance.RECORD_EVERY:
            self.seen_at = now
            await database_sync_to_async(attendance.note_seen)(
                self.admission.company, self.admission.assignment_id, now
            )

    async def _note_activity(self) -> None:
        await self._note_seen()
        now = asyncio.get_running_loop().time()
        if not self.active_at or now - self.active_at >= idle.RECORD_EVERY_SECONDS:
            if await self._admit(active=True) is None:
                self.in_doubt.set()
                raise Refused("not_allowed")
            self.active_at = now
            await database_sync_to_async(presence.note_playing)(
                self.admission.company, self.admission.assignment_id, self.admission.session_key
            )

    async def _admit(self, *, active: bool) -> Admission | None:
        return await scopes.admission(self.scope, active=active)

    async def _give_up_seat(self, staying: Container[User] = ()) -> None:
        gone = [student for student in self.admission.company if student not in staying]
        await database_sync_to_async(presence.leave)(
            gone, self.admission.session_key, timezone.now(), table_id=self.admission.table_id
        )

    def _leave(self) -> bool:
        if self.room is None:
            return False
        self.room.leave(self)
        self.room = None
        for unsubscribe in self.unsubscribes:
            unsubscribe()
        for task in self.tasks:
            if task is not asyncio.current_task():
                task.cancel()
        return True
