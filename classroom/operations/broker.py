"""Looks after the queue of background tasks: Redis, or a SQLite file in the data folder."""

import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

from django.conf import settings

from classroom.celery import app
from classroom.problems import SetupProblem


def check() -> None:
    """Declare the queue. On SQLite that makes the tables, before two processes can race to."""
    options = {**settings.CELERY_BROKER_TRANSPORT_OPTIONS, "max_retries": 0}
    if not settings.QUEUE_IS_FILE:
        options["socket_timeout"] = options["socket_connect_timeout"]
    try:
        with app.connection_for_write(transport_options=options) as link:
            app.amqp.queues[app.conf.task_default_queue].bind(link.default_channel).declare()
    except Exception as error:  # kombu passes on whatever its transport's library raises
        raise problem(error) from None


def problem(error: Exception) -> SetupProblem:
    if settings.QUEUE_IS_FILE:
        return SetupProblem(
            f"Cannot use the task queue {settings.QUEUE_FILE}: "
            "delete that file, which holds no records, and start again."
        )
    reason = str(error).partition("\n")[0].rstrip(".").replace(". ", ": ")
    if password := urlsplit(settings.CELERY_BROKER_URL).password:
        reason = reason.replace(password, "***")
    return SetupProblem(f"Cannot connect to the Redis server in CELERY_BROKER_URL ({reason}).")


def forget_delivered_messages() -> None:
    """kombu's SQLite transport only hides what it has delivered. SQLite reuses the space freed."""
    if settings.QUEUE_IS_FILE and settings.QUEUE_FILE.exists():
        with closing(sqlite3.connect(settings.QUEUE_FILE, timeout=20)) as link, link:
            link.execute("DELETE FROM kombu_message WHERE NOT visible")
