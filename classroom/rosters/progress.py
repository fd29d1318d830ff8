"""How far a worker has got, and that it is still alive, told from outside its transaction.

A thread with its own connection keeps writing this. SQLite allows no second writer, but
it means one machine, so there a file in the data folder serves.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from classroom.rosters.models import Pulse

logger = logging.getLogger(__name__)

BEAT_SECONDS = 0.5


@contextmanager
def reported(import_id: int) -> Iterator[Callable[[float], None]]:
    """Yields the function to call with the fraction done."""
    percent, stopping = 0, threading.Event()

    def report(fraction: float) -> None:
        nonlocal percent
        percent = max(percent, int(fraction * 100))

    def beat() -> None:
        while not stopping.is_set():
            try:
                _write(import_id, percent)
            except (DatabaseError, OSError) as error:
                logger.warning("Could not record an import's progress: %s", error)
            connection.close()
            stopping.wait(BEAT_SECONDS)

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield report
    finally:
        stopping.set()
        thread.join()
        forget(import_id)


def latest(import_id: int) -> Pulse | None:
    if connection.vendor != "sqlite":
        return Pulse.objects.filter(import_id=import_id).first()
    try:
        percent, at = _file(import_id).read_text().split()
    except (OSError, ValueError):
        return None
    return Pulse(import_id, int(percent), datetime.fromtimestamp(float(at), UTC))


def forget(import_id: int) -> None:
    if connection.vendor != "sqlite":
        Pulse.objects.filter(import_id=import_id).delete()
    else:
        _file(import_id).unlink(missing_ok=True)


def _write(import_id: int, percent: int) -> None:
    now = timezone.now()
    if connection.vendor != "sqlite":
        Pulse(import_id, percent, now).save()
    else:
        draft = _file(import_id).with_suffix(".new")
        draft.write_text(f"{percent} {now.timestamp()}")
        draft.replace(_file(import_id))


def _file(import_id: int) -> Path:
    return Path(settings.DATA_DIR) / f"import-{import_id}.progress"
