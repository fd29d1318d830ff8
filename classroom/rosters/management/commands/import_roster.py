import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from classroom.rosters import nightly, summary
from classroom.rosters.roster import Refusal


class Command(BaseCommand):
    help = "Imports a class list, or a OneRoster or Clever export, all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file, a zip or a folder")
        parser.add_argument(
            "--school", default="", metavar="NAME", help="import into this school, and no other"
        )
        parser.add_argument(
            "--class",
            default="",
            dest="class_name",
            metavar="NAME",
            help="put everyone on a class list into this class",
        )
        parser.add_argument("--dry-run", action="store_true", help="show the plan; change nothing")
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument(
            nightly.CONSENT_FLAG,
            action="store_true",
            dest="consent",
            help="go on even if more than a fifth of the enrolments would end",
        )

    def handle(self, *args: str, **options: Any) -> None:
        _see_to_tables()
        choices = {name: options[name] for name in ("school", "class_name", "dry_run", "consent")}
        try:
            outcome = nightly.run(options["file"], **choices)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
        except OperationalError as error:
            if "locked" not in str(error):
                raise
            raise CommandError("The database is busy, so nothing was imported.") from None
        if options["json"]:
            self.stdout.write(json.dumps(outcome.as_json()))
            return
        # A nightly job's locale may be ASCII, and the import has happened by now.
        encoding = sys.stdout.encoding or "utf-8"
        for line in _lines(outcome, dry_run=options["dry_run"]):
            self.stdout.write(line.encode(encoding, "replace").decode(encoding))


def _see_to_tables() -> None:
    """A new database gets them. An older one may have an older server running on it."""
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        call_command("migrate", interactive=False, verbosity=0)
    elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(
            "The database is older than this version. Restart `tallyhand serve`, "
            "or run `tallyhand migrate`."
        )


def _lines(outcome: nightly.Outcome, *, dry_run: bool) -> Iterator[str]:
    for section in summary.sections(outcome.plan):
        yield f"{summary.heading(section['action'])}: {summary.counted(section['counts'])}"
        for line in section["lines"]:
            yield f"  {line['name']}: {line['detail']}".removesuffix(": ")
        if section["more"]:
            yield f"  and {section['more']} more, which --json lists"
    for warning in outcome.warnings:
        yield f"Warning: {warning}"
    if not outcome.plan.size:
        yield "Nothing to change."
    else:
        yield "This was a dry run, so nothing was changed." if dry_run else "Imported."
