"""Runs a whole installation: migrations, then the web server and the worker."""

import asyncio
import logging
import signal
from collections.abc import Callable

import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import connections

from classroom.operations import broker, greeting, network, supervisor

# Well above the largest move, so that the consumer is the one to refuse a big one, and says why.
LARGEST_MESSAGE = 64 * 1024
GRACE_SECONDS = 3


def serve(port: int, *, lan: bool, say: Callable[[str], None]) -> None:
    # The port comes first: if Tallyhand is already running, nothing must migrate under it.
    with network.listen(port, lan=lan) as listener:
        broker.check()
        call_command("migrate", interactive=False, verbosity=0)
        ways_in = _prepare_demo(port, lan=lan) if settings.DEMO else []
        lines = greeting.lines(port, lan=lan, ways_in=ways_in)
        connections.close_all()

        server = _web_server()
        # uvicorn raises the signal again once it has stopped, which would skip our own tidying.
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, server.handle_exit)
        with supervisor.running_worker():
            say("\n".join(lines))
            server.run(sockets=[listener])


def _prepare_demo(port: int, *, lan: bool) -> list[str]:
    from classroom.operations import demo  # a real install never loads the simulation

    return demo.prepare(base_url=greeting.site_urls(port, lan=lan)[0])


def _is_not_a_cancellation(record: logging.LogRecord) -> bool:
    """A request that stalls while we stop is cancelled, which is no reason for a traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def _web_server() -> uvicorn.Server:
    logging.getLogger("uvicorn.error").addFilter(_is_not_a_cancellation)
    config = uvicorn.Config(
        "classroom.asgi:application",
        lifespan="off",
        ws_max_size=LARGEST_MESSAGE,
        timeout_graceful_shutdown=GRACE_SECONDS,
        proxy_headers=settings.BEHIND_HTTPS_PROXY,
        server_header=False,
        access_log=False,
        log_config=None,
    )
    config.load()
    return uvicorn.Server(config)
