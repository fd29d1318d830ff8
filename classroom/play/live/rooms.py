"""One room for each table that has a screen open in this process."""

import asyncio
import logging
from typing import Protocol

from channels.db import database_sync_to_async
from django.utils import timezone

from classroom import broadcast
from classroom.play import flow, snapshot
from classroom.play.models import Table, table_topic
from classroom.play.snapshot import Snapshot

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
SHORTEST_WAIT_SECONDS = 0.01

_rooms: dict[int, "Room"] = {}


class Screen(Protocol):
    def show(self, table: Snapshot) -> None: ...


class Room:
    """Reads the table whenever it changes, and wakes the referee whenever something is due."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        self._screens: set[Screen] = set()
        self._latest: Snapshot | None = None
        self._stale = False
        self._reader: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._unsubscribe = broadcast.subscribe(table_topic(table_id), self.refresh)

    @classmethod
    def enter(cls, table_id: int, screen: Screen) -> "Room":
        if table_id not in _rooms:
            _rooms[table_id] = cls(table_id)
        room = _rooms[table_id]
        room._screens.add(screen)
        room.refresh()
        return room

    def leave(self, screen: Screen) -> None:
        self._screens.discard(screen)
        if not self._screens and _rooms.get(self.table_id) is self:
            del _rooms[self.table_id]
            self._unsubscribe()
            self._set_alarm(None)

    def refresh(self) -> None:
        """Any number of calls during one read lead to just one more."""
        self._stale = True
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._read_until_fresh())

    async def refreshed(self) -> None:
        """Return once every screen has been shown the table as it is now."""
        self.refresh()
        assert self._reader is not None
        await asyncio.shield(self._reader)

    async def _read_until_fresh(self) -> None:
        while self._stale and self._screens:
            self._stale = False
            try:
                self._latest = latest = await database_sync_to_async(self._read)()
            except Table.DoesNotExist:  # its screens have been told where to go
                return
            except Exception:
                logger.exception("Could not read table %d", self.table_id)
                self._set_alarm(RETRY_SECONDS)
                return
            due = latest.due_at
            self._set_alarm(None if due is None else (due - timezone.now()).total_seconds())
            for screen in self._screens:
                screen.show(latest)

    def _read(self) -> Snapshot:
        table = snapshot.take(self.table_id, self._latest)
        if table.due_at and table.due_at <= (now := timezone.now()):
            flow.tend(self.table_id, now)
            table = snapshot.take(self.table_id, table)
        return table

    def _set_alarm(self, seconds: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        if seconds is not None and self._screens:
            wait = max(seconds, SHORTEST_WAIT_SECONDS)
            self._alarm = asyncio.get_running_loop().call_later(wait, self.refresh)
