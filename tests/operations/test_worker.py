"""The real worker that `serve` starts."""

import sqlite3
from contextlib import closing

import psutil
import pytest

from tests.servers import Server, wait_until

pytestmark = pytest.mark.slow

SEND_TIDY = "from classroom.operations.tasks import tidy; tidy.delay()"


def query(path, sql, *values):
    with closing(sqlite3.connect(path, timeout=20)) as link, link:
        return link.execute(sql, values).fetchall()


def add_expired_session(server):
    sql = "INSERT INTO django_session VALUES ('expired', '', '2001-01-01 00:00:00')"
    query(server.data_dir / "tallyhand.sqlite3", sql)


def sessions(server):
    return query(server.data_dir / "tallyhand.sqlite3", "SELECT session_key FROM django_session")


def start_and_wait_for_the_schedule(server):
    assert server.run("migrate").returncode == 0
    add_expired_session(server)
    server.start()
    wait_until(lambda: not sessions(server), "the scheduled tidy")


def workers(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def unstarted(tmp_path):
    servers = []

    def make(**env):
        # Characters that mean something in a URL, which is how Celery is told of the queue file.
        servers.append(Server(tmp_path / "50% of #2?", env=env))
        return servers[-1]

    yield make
    for server in servers:
        server.stop()


@pytest.mark.parametrize("broker", ["file", "redis"])
def test_it_runs_scheduled_tasks_and_sent_ones(request, unstarted, broker):
    env = {"CELERY_BROKER_URL": request.getfixturevalue("redis_url")} if broker == "redis" else {}
    server = unstarted(**env)
    start_and_wait_for_the_schedule(server)

    add_expired_session(server)
    server.shell(SEND_TIDY)
    wait_until(lambda: not sessions(server), "the tidy that was sent")

    assert server.stop() == 0
    assert (server.data_dir / "queue.sqlite3").exists() == (broker == "file")
    assert server.output.endswith("Press Ctrl-C to stop.\n")


def test_delivered_messages_do_not_pile_up_in_the_queue_file(unstarted):
    server = unstarted()
    server.shell(f"{SEND_TIDY}; [tidy.delay() for _ in range(9)]")
    queue = server.data_dir / "queue.sqlite3"
    sent = "SELECT id FROM kombu_message WHERE id <= 10"
    assert len(query(queue, sent)) == 10

    server.start()

    assert wait_until(lambda: not query(queue, sent), "the messages to be deleted")


def test_it_has_ended_by_the_time_serve_has(unstarted):
    server = unstarted()
    start_and_wait_for_the_schedule(server)
    [worker] = workers(server)

    server.stop()

    assert has_ended(worker)


def test_it_does_not_outlive_a_killed_serve(unstarted):
    server = unstarted()
    start_and_wait_for_the_schedule(server)
    [worker] = workers(server)

    server.kill()

    assert wait_until(lambda: has_ended(worker), "the worker to end")


def test_a_killed_worker_is_replaced(unstarted):
    server = unstarted()
    start_and_wait_for_the_schedule(server)
    [worker] = workers(server)

    worker.kill()
    add_expired_session(server)
    wait_until(lambda: not sessions(server), "another worker to tidy")

    assert "starting another" in server.output
    assert len(workers(server)) == 1
