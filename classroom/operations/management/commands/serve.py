from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from classroom.operations import network, serving


class Command(BaseCommand):
    help = "Brings the database up to date, then runs the web server and the background worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # classroom.cli looks for "--demo" in full
        parser.add_argument("--port", default="8000", help="The port to listen on (8000).")
        parser.add_argument(
            "--lan", action="store_true", help="Let other devices on the network connect."
        )
        parser.add_argument(
            "--demo", action="store_true", help="Serve a separate, simulated school."
        )

    def handle(self, *args: Any, port: str, lan: bool, demo: bool, **options: Any) -> None:
        if demo and not settings.DEMO:
            raise CommandError("Start the demo with `tallyhand serve --demo`.")
        serving.serve(network.parse_port(port), lan=lan, say=self._say)

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
