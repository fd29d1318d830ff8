"""Reads and checks the environment. No refusal repeats a value, which may hold a password."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, quote, urlsplit

import dj_database_url
from django.http.request import split_domain_port

from classroom.problems import SetupProblem

DEMO_VARIABLE = "TALLYHAND_DEMO"
CONNECT_SECONDS = 5
_CLIENT = ("CLIENT_ID", "CLIENT_SECRET")

# Celery reads its variables itself, and prefers them to any setting.
OUTSIDE_SERVICES = (
    "DATABASE_URL",
    "TALLYHAND_PUBLIC_URL",
    "TALLYHAND_MAIL_URL",
    "CELERY_BROKER_URL",
    "CELERY_BROKER_READ_URL",
    "CELERY_BROKER_WRITE_URL",
    "CELERY_RESULT_BACKEND",
    *(f"TALLYHAND_GOOGLE_{name}" for name in (*_CLIENT, "DOMAINS")),
    *(f"TALLYHAND_MICROSOFT_{name}" for name in (*_CLIENT, "TENANT")),
    *(f"TALLYHAND_OIDC_{name}" for name in (*_CLIENT, "ISSUER", "NAME", "DOMAINS")),
)


def is_demo() -> bool:
    return os.environ.get(DEMO_VARIABLE) == "1"


def forget_outside_services() -> None:
    for name in OUTSIDE_SERVICES:
        os.environ.pop(name, None)


def public_url() -> str:
    """The site's origin as a browser writes it, or "" if none is set."""
    value = os.environ.get("TALLYHAND_PUBLIC_URL", "").strip()
    if not value:
        return ""
    url = split_url(value, "http", "https")
    if (
        url is None
        or not split_domain_port(url.netloc)[0]
        or url.path.strip("/")
        or url.query
        or url.fragment
    ):
        raise SetupProblem(
            "TALLYHAND_PUBLIC_URL should look like https://maths.school.example, "
            "with nothing after the host name or port."
        )
    default_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(default_port)}"


def database(data_dir: Path) -> dict[str, Any]:
    if value := os.environ.get("DATABASE_URL", "").strip():
        return _postgresql(value)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir / "tallyhand.sqlite3",
        # Without these, two children snapping at once get "database is locked".
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "timeout": 20,
        },
    }


def broker_url(queue_file: Path) -> str:
    value = os.environ.get("CELERY_BROKER_URL")
    if not value:
        return f"sqla+sqlite:///{quote(str(queue_file))}"
    url = split_url(value, "redis", "rediss")
    if url is None or not url.hostname or not (url.path.strip("/") or "0").isdecimal():
        raise SetupProblem(
            "CELERY_BROKER_URL should look like redis://:password@host:6379/0, "
            "with any punctuation in the password percent-encoded."
        )
    return value


def _postgresql(value: str) -> dict[str, Any]:
    malformed = SetupProblem(
        "DATABASE_URL should look like postgres://user:password@host:5432/database, "
        "with any punctuation in the password percent-encoded."
    )
    url = split_url(value, "postgres", "postgresql")
    if url is None or not url.path.strip("/"):
        raise malformed
    try:
        # Health checks spare the first children after a database restart an error page.
        config: dict[str, Any] = dict(dj_database_url.parse(value, conn_health_checks=True))
    except ValueError:
        raise malformed from None
    config["OPTIONS"] = {
        "connect_timeout": CONNECT_SECONDS,
        **config.get("OPTIONS", {}),
        "pool": {"min_size": 1, "max_size": 16, "timeout": 10},
    }
    return config


def split_url(value: str, *schemes: str) -> SplitResult | None:
    try:
        url = urlsplit(value)
        port = url.port
    except ValueError:
        return None
    # A later "@" means that a password's punctuation cut the URL in the wrong place.
    if url.scheme not in schemes or port == 0 or "@" in url.path + url.query + url.fragment:
        return None
    return url
