"""The `tallyhand` command, and `manage.py`."""

import os
import sys
from importlib import metadata

import django
from django.core.management import execute_from_command_line
from django.db import DatabaseError
from kombu.exceptions import OperationalError as BrokerError

from classroom import environment
from classroom.operations import broker, database
from classroom.problems import SetupProblem

# These must work while the database doesn't.
WITHOUT_DATABASE = {"help", "dbshell", "diffsettings", "makemessages", "compilemessages"}
INTERRUPTED = 130


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
    try:
        _run(sys.argv)
    except SetupProblem as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _run(argv: list[str]) -> None:
    command = argv[1] if len(argv) > 1 else "help"
    # The settings depend on this flag, and Django reads them before it parses a command's flags.
    if command == "serve" and "--demo" in argv:
        os.environ[environment.DEMO_VARIABLE] = "1"
    django.setup()
    if command in ("version", "--version"):
        print(metadata.version("tallyhand"))
        return
    if command not in WITHOUT_DATABASE and not {"-h", "--help"}.intersection(argv):
        database.check()
    try:
        execute_from_command_line(argv)
    except DatabaseError:
        database.check()  # if it went away meanwhile, say so; anything else is a bug
        raise
    except BrokerError as error:
        raise broker.problem(error) from None
