"""Tells every web process that something changed: by NOTIFY on PostgreSQL, in-process on SQLite.

A message is only a topic's name, so it never nears NOTIFY's size limit. Whoever hears one reads
the database for the rest.
"""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextvars import Context
from pathlib import Path

import psycopg
from django.conf import settings
from django.db import connection, transaction

logger = logging.getLogger(__name__)

CHANNEL = "tallyhand"
RETRY_SECONDS = 1
QUIET_SECONDS = 20
BELL_SECONDS = 1

_subscribers: defaultdict[str, set[Callable[[], None]]] = defaultdict(set)
_loop: asyncio.AbstractEventLoop | None = None
_listener: asyncio.Task[None] | None = None


def publish(topic: str) -> None:
    """Wake the topic's subscribers once the current transaction commits."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, topic])
    else:
        transaction.on_commit(lambda: _hand_to_loop(topic))


def publish_from_afar(topics: Iterable[str]) -> None:
    """As `publish`, for a worker or a command, which on SQLite isn't the process that listens."""
    topics = list(topics)
    for topic in topics:
        publish(topic)
    if topics and connection.vendor != "postgresql":
        transaction.on_commit(lambda: _bell().write_text(secrets.token_hex(8)))


def subscribe(topic: str, callback: Callable[[], None]) -> Callable[[], None]:
    """Call back, on the running loop, whenever the topic may have changed. Returns the undo."""
    global _loop, _listener
    if connection.vendor != "postgresql" and _loop is not asyncio.get_running_loop():
        _watch_bell(_last_ring())
    _loop = asyncio.get_running_loop()
    if connection.vendor == "postgresql" and (_listener is None or _listener.done()):
        _listener = _loop.create_task(_listen())
    _subscribers[topic].add(callback)

    def unsubscribe() -> None:
        _subscribers[topic].discard(callback)
        if not _subscribers[topic]:
            del _subscribers[topic]

    return unsubscribe


def _hand_to_loop(topic: str) -> None:
    if _loop is not None and not _loop.is_closed():
        # In this thread's context, asgiref would take a subscriber's next query for a deadlock.
        _loop.call_soon_threadsafe(_deliver, topic, context=Context())


def _deliver(topic: str) -> None:
    for callback in list(_subscribers.get(topic, ())):
        callback()


def _bell() -> Path:
    """SQLite means one machine, so a file can say that something, anything, has changed."""
    return Path(settings.DATA_DIR) / "changed"


def _last_ring() -> str:
    try:
        return _bell().read_text()
    except OSError:
        return ""


def _watch_bell(heard: str) -> None:
    if (ring := _last_ring()) != heard:
        for topic in list(_subscribers):
            _deliver(topic)
    asyncio.get_running_loop().call_later(BELL_SECONDS, _watch_bell, ring, context=Context())


async def _listen() -> None:
    parameters = connection.get_connection_params()
    for only_for_django in ("cursor_factory", "context"):
        parameters.pop(only_for_django, None)
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as link:
                await link.execute(f"LISTEN {CHANNEL}")
                # Anything may have changed while nobody was listening.
                for topic in list(_subscribers):
                    _deliver(topic)
                while True:
                    async for message in link.notifies(timeout=QUIET_SECONDS):
                        _deliver(message.payload)
                    await link.execute("SELECT 1")  # silence could be a dead connection
        except psycopg.Error as error:
            logger.warning("Lost the database's notifications; reconnecting: %s", error)
            await asyncio.sleep(RETRY_SECONDS)
