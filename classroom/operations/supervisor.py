"""Keeps the worker process running for as long as `serve` does."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from classroom.operations import worker

logger = logging.getLogger(__name__)

CHECK_SECONDS = 3


@contextmanager
def running_worker() -> Iterator[None]:
    stopping = threading.Event()
    supervisor = threading.Thread(target=_supervise, args=[stopping])
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()


def _supervise(stopping: threading.Event) -> None:
    process = _start()
    while not stopping.wait(CHECK_SECONDS):
        if process.poll() is not None:
            logger.error("The worker ended with status %s; starting another.", process.returncode)
            _stop(process)
            process = _start()
    _stop(process)


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        # Imports from exactly where this process does, whatever the working directory holds.
        [sys.executable, "-P", "-m", worker.__name__],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C reaches only `serve`, which stops things in order
    )


def _stop(process: subprocess.Popen[bytes]) -> None:
    try:
        process.communicate(timeout=worker.GRACE_SECONDS + 2)  # closes its input
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
