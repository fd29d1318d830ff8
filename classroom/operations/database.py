"""Finds out whether the database can be used, and says why not in one sentence."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from classroom.problems import SetupProblem

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def check() -> None:
    if connection.vendor == "postgresql":
        _check_postgresql()
    else:
        _check_sqlite(Path(connection.settings_dict["NAME"]))


def _check_postgresql() -> None:
    try:
        # Not through the pool, which would retry until its time-out and then hide the reason.
        with psycopg.connect(**connection.get_connection_params()) as link:
            found = link.execute(
                "SELECT current_setting('transaction_read_only') = 'off' AND ("
                " to_regclass('django_migrations') IS NOT NULL"
                " OR has_schema_privilege(current_schema(), 'CREATE'))"
            ).fetchone()
    except (psycopg.Error, ImproperlyConfigured, UnicodeError) as error:
        raise SetupProblem(
            f"Cannot connect to the PostgreSQL database in DATABASE_URL ({_reason(error)})."
        ) from None
    if found != (True,):
        raise SetupProblem(
            "The user in DATABASE_URL cannot create tables in that database: "
            "make that user its owner, on a server that accepts writes."
        )


def _reason(error: Exception) -> str:
    first_line = str(error).partition("\n")[0]
    reason = first_line.rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
    password = connection.settings_dict["PASSWORD"]
    return reason.replace(password, "***") if password else reason


def _check_sqlite(path: Path) -> None:
    if not path.exists():
        return
    if not os.access(path, os.R_OK | os.W_OK):
        raise SetupProblem(f"Cannot write to the database file {path}: check who owns it.")
    try:
        with closing(sqlite3.connect(path)) as link:
            sound = link.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in DAMAGE:
            raise SetupProblem(f"Cannot open the database file {path} ({error}).") from None
        sound = False
    if not sound:
        raise SetupProblem(f"The database file {path} is damaged: restore it from a backup.")
