"""The process that `serve` starts: a Celery worker and the schedule.

It runs until its standard input closes, which happens however `serve` ends, even by `kill -9`.
"""

import os
import signal
import sys
import threading
import time
import warnings

from celery import beat, signals
from celery.exceptions import SecurityWarning

from classroom.celery import app

GRACE_SECONDS = 5


def main() -> None:
    threading.Thread(target=_stop_when_input_closes, daemon=True).start()
    signals.worker_ready.connect(_start_schedule)
    # Celery's advice on running as root names a flag that `serve` doesn't have.
    warnings.simplefilter("ignore", SecurityWarning)
    app.worker_main(
        [
            "--quiet",
            "--skip-checks",
            "worker",
            "--pool=solo",
            "--concurrency=1",
            "--prefetch-multiplier=1",
            "--without-gossip",
            "--without-heartbeat",
            "--without-mingle",
        ]
    )


def _start_schedule(**kwargs: object) -> None:
    # A thread and no state file, so that a kill leaves no orphan and nothing half-written.
    schedule = beat.Service(app, scheduler_cls=beat.Scheduler)
    threading.Thread(target=schedule.start, daemon=True).start()


def _stop_when_input_closes() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)  # tasks are idempotent, and the schedule finds unfinished work again


if __name__ == "__main__":
    main()
