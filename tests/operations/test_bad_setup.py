"""A mistake in the set-up gets one sentence and a failing exit status."""

import socket
from urllib.parse import urlsplit

import psycopg
import pytest
import redis

from tests.servers import Server, free_port

pytestmark = pytest.mark.slow

PASSWORD = "hunter2hunter2"


@pytest.fixture
def site(tmp_path):
    return Server(tmp_path)


def refusal(site, command, *arguments, **env):
    port = ["--port", str(site.port)] if command == "serve" else []
    result = site.run(command, *port, *arguments, **env)
    assert result.returncode == 1
    assert result.stdout == ""
    [sentence] = result.stderr.splitlines()
    assert sentence.endswith(".")
    assert ". " not in sentence
    assert PASSWORD not in sentence
    return sentence


def test_a_port_in_use(site):
    with socket.create_server(("127.0.0.1", site.port)):
        assert f"Port {site.port} is already in use" in refusal(site, "serve")


@pytest.mark.parametrize("port", ["0", "-1", "65536", "eighty"])
def test_an_impossible_port(site, port):
    assert "from 1 to 65535" in refusal(site, "serve", "--port", port)


@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_an_unreachable_database(site, command):
    url = f"postgres://tallyhand:{PASSWORD}@127.0.0.1:{free_port()}/tallyhand"

    assert "Connection refused" in refusal(site, command, DATABASE_URL=url)


def test_a_database_that_never_answers(site):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgres://tallyhand:{PASSWORD}@127.0.0.1:{silent.getsockname()[1]}/tallyhand"

        assert "timeout" in refusal(site, "migrate", DATABASE_URL=url)


def test_a_database_that_does_not_exist(site, postgres_url):
    assert "does not exist" in refusal(site, "serve", DATABASE_URL=f"{postgres_url}_misspelt")


def test_a_database_that_takes_no_writes(site, postgres_url):
    name = urlsplit(postgres_url).path.strip("/")
    with psycopg.connect(postgres_url, autocommit=True) as link:
        link.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")

    assert "cannot create tables" in refusal(site, "serve", DATABASE_URL=postgres_url)


@pytest.mark.parametrize("name", ["DATABASE_URL", "TALLYHAND_PUBLIC_URL", "CELERY_BROKER_URL"])
def test_a_malformed_url(site, name):
    assert f"{name} should look like" in refusal(site, "check", **{name: f"me:{PASSWORD}@host"})


@pytest.mark.parametrize(
    "command",
    [["serve"], ["shell", "-v0", "-c", "from classroom.operations.tasks import *; tidy.delay()"]],
    ids=lambda command: command[0],
)
def test_an_unreachable_broker(site, command):
    url = f"redis://:{PASSWORD}@127.0.0.1:{free_port()}/0"

    assert "Cannot connect to the Redis server" in refusal(site, *command, CELERY_BROKER_URL=url)


def test_a_wrong_broker_password(site, redis_url):
    with redis.Redis.from_url(redis_url) as link:
        link.config_set("requirepass", "something else")
    url = redis_url.replace("//", f"//:{PASSWORD}@")

    assert "Cannot connect to the Redis server" in refusal(site, "serve", CELERY_BROKER_URL=url)


@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_an_unwritable_data_folder(site, command):
    site.data_dir.write_text("a file, which even root can't put a folder in")
    folder = str(site.data_dir / "inside")

    sentence = refusal(site, command, TALLYHAND_DATA_DIR=folder)

    assert f"Cannot write to the data folder {folder}" in sentence


@pytest.mark.parametrize("name", ["tallyhand.sqlite3", "queue.sqlite3", "pictures.key"])
def test_a_file_of_rubbish_is_named_and_left_alone(site, name):
    rubbish = b"\xff not what belongs here" * 500
    site.data_dir.mkdir()
    (site.data_dir / name).write_bytes(rubbish)

    assert str(site.data_dir / name) in refusal(site, "serve")
    assert (site.data_dir / name).read_bytes() == rubbish


def test_a_database_file_damaged_in_the_middle(site):
    assert site.run("migrate").returncode == 0
    path = site.data_dir / "tallyhand.sqlite3"
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 2)
        file.write(b"\xff" * 20_000)

    assert "is damaged" in refusal(site, "migrate")


@pytest.mark.parametrize("arguments", [["help"], ["--version"], ["serve", "--help"]], ids=" ".join)
def test_help_needs_no_database_and_still_makes_a_private_folder(site, arguments):
    result = site.run(*arguments, DATABASE_URL=f"postgres://127.0.0.1:{free_port()}/tallyhand")

    assert (result.returncode, result.stderr) == (0, "")
    assert site.data_dir.stat().st_mode & 0o777 == 0o700
    assert (site.data_dir / "secret.key").stat().st_mode & 0o777 == 0o600
