import json
import re
import signal
import socket
import sys
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.servers import CHECKOUT, Server
from tests.web import fetch

pytestmark = pytest.mark.slow


def setup_link(server):
    return re.search(r"one-time link:\n(\S+)", server.output)[1]


def test_a_first_start_serves_the_site_and_a_setup_link(server):
    link = setup_link(server)

    assert f"Tallyhand is running at {server.url}/" in server.output
    assert link.startswith(f"{server.url}/")
    assert fetch(server, urlsplit(link).path).status == 200
    assert fetch(server, "/join/").status == 200
    assert json.loads(fetch(server, "/healthz").body) == {"status": "ok", "database": "sqlite"}


def test_ordinary_use_adds_nothing_to_the_output(server):
    greeting = server.output
    asset = fetch(server, "/static/css/base.css")
    unchanged = fetch(server, "/static/css/base.css", {"If-None-Match": asset.headers["ETag"]})
    fetch(server, urlsplit(setup_link(server)).path)
    missing = fetch(server, "/no-such-page/")
    server.stop()

    assert asset.body == (CHECKOUT / "static/css/base.css").read_bytes()
    assert "max-age=0" in asset.headers["Cache-Control"]
    assert (unchanged.status, missing.status) == (304, 404)
    assert server.output == greeting


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM], ids=lambda each: each.name)
def test_it_stops_despite_an_open_socket_and_restarts_on_the_same_port(server, stop_signal):
    keys = {path: path.read_text() for path in server.data_dir.glob("*.key")}
    with socket.create_connection(("127.0.0.1", server.port)) as stalled:
        stalled.sendall(b"POST /join/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        fetch(server, "/healthz")  # by now the server is waiting for the other request's body

        assert server.stop(stop_signal) == 0
        assert "Traceback" not in server.output
        server.start()

    assert fetch(server, "/healthz").status == 200
    assert len(keys) == 2
    assert {path: path.read_text() for path in keys} == keys


if sys.platform == "linux":  # elsewhere, 127.0.0.1 is the only loopback address

    def test_only_this_computer_can_connect_by_default(server):
        with pytest.raises(ConnectionRefusedError):
            fetch(server, "/healthz", address="127.0.0.2")

    def test_lan_serves_any_address_and_name_over_plain_http(tmp_path):
        with Server(tmp_path, "--lan") as server:
            reply = fetch(server, "/login/", {"Host": "school.test"}, address="127.0.0.2")

        assert reply.status == 200
        assert not reply.cookies["csrftoken"]["secure"]


def test_behind_an_https_proxy(tmp_path):
    public_url = "https://maths.school.test"
    proxied = {"Host": "maths.school.test", "X-Forwarded-Proto": "https"}

    with Server(tmp_path, env={"TALLYHAND_PUBLIC_URL": f"{public_url}/"}) as server:
        cookie = fetch(server, "/login/", proxied).cookies["csrftoken"]
        form = {**proxied, "Cookie": f"csrftoken={cookie.value}", "X-CSRFToken": cookie.value}
        ours = fetch(server, "/login/", {**form, "Origin": public_url}, method="POST")
        theirs = fetch(server, "/login/", {**form, "Origin": "https://other.test"}, method="POST")
        other_host = fetch(server, "/login/", {"Host": "other.test"})
        health = fetch(server, "/healthz")

    assert setup_link(server).startswith(f"{public_url}/")
    assert cookie["secure"]
    assert [reply.status for reply in (ours, theirs, other_host, health)] == [200, 403, 400, 200]


def test_an_error_is_logged_without_the_token_in_its_path(server):
    path = urlsplit(setup_link(server)).path
    token = path.strip("/").rpartition("/")[2]
    greeting = server.output
    server.shell(
        "from django.db import connection\n"
        "connection.cursor().execute(f'DROP TABLE {SetupLink._meta.db_table}')"
    )

    failed = fetch(server, path)
    forbidden = fetch(server, path, method="POST")
    log = server.output.removeprefix(greeting)

    assert (failed.status, forbidden.status) == (500, 403)
    assert b"no such table" not in failed.body
    assert "no such table" in log
    assert "Forbidden" in log
    assert token not in log


def test_on_postgresql_health_follows_the_database(tmp_path, postgres_server, postgres_url):
    name = urlsplit(postgres_url).path.strip("/")

    with Server(tmp_path, env={"DATABASE_URL": postgres_url}) as server:
        healthy = fetch(server, "/healthz")
        setup = fetch(server, urlsplit(setup_link(server)).path)
        with psycopg.connect(postgres_server, autocommit=True) as link:
            link.execute(f"DROP DATABASE {name} WITH (FORCE)")
        unhealthy = fetch(server, "/healthz")

    assert json.loads(healthy.body) == {"status": "ok", "database": "postgresql"}
    assert (setup.status, unhealthy.status) == (200, 503)
    assert not (server.data_dir / "tallyhand.sqlite3").exists()
