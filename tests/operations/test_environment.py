from pathlib import Path

import pytest

from classroom import environment
from classroom.problems import SetupProblem


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("", ""),
        ("https://Maths.School.test/", "https://maths.school.test"),
        ("https://maths.school.test:443", "https://maths.school.test"),
        ("https://maths.school.test:8443", "https://maths.school.test:8443"),
        (" http://maths:8080 ", "http://maths:8080"),
        ("http://[::1]:80", "http://[::1]"),
    ],
)
def test_the_public_url_is_written_as_a_browser_would(monkeypatch, typed, origin):
    monkeypatch.setenv("TALLYHAND_PUBLIC_URL", typed)

    assert environment.public_url() == origin


@pytest.mark.parametrize(
    "typed",
    [
        "school.test",
        "ftp://school.test",
        "https://",
        "https://school.test/maths",
        "https://school.test?a=1",
        "https://school.test:port",
        "https://me:secret@school.test",
        "https://two words",
        "https://[::1",
    ],
)
def test_a_malformed_public_url_is_refused(monkeypatch, typed):
    monkeypatch.setenv("TALLYHAND_PUBLIC_URL", typed)

    with pytest.raises(SetupProblem, match="TALLYHAND_PUBLIC_URL"):
        environment.public_url()


def test_a_database_url_keeps_its_password_and_options(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://me:a%2Fb@db.test:6432/maths?sslmode=require")

    config = environment.database(Path())

    assert (config["PASSWORD"], config["PORT"], config["NAME"]) == ("a/b", 6432, "maths")
    assert config["OPTIONS"]["sslmode"] == "require"


@pytest.mark.parametrize(
    "typed",
    [
        "mysql://me:secret@db.test/maths",
        "sqlite:///maths.sqlite3",
        "postgres://me:secret@db.test",
        "postgres://me:secret@db.test:99999/maths",
        "postgres://me:12/secret@db.test/maths",
        "postgres://me:secret#1@db.test/maths",
    ],
)
def test_a_malformed_database_url_is_refused_without_being_repeated(monkeypatch, typed):
    monkeypatch.setenv("DATABASE_URL", typed)

    with pytest.raises(SetupProblem, match="DATABASE_URL") as refusal:
        environment.database(Path())

    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("typed", ["amqp://queue.test", "redis://", "redis://queue.test/maths"])
def test_a_malformed_broker_url_is_refused(monkeypatch, typed):
    monkeypatch.setenv("CELERY_BROKER_URL", typed)

    with pytest.raises(SetupProblem, match="CELERY_BROKER_URL"):
        environment.broker_url(Path("queue.sqlite3"))
