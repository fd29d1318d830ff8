from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from classroom.people import recovery
from classroom.people.models import User
from classroom.people.password_links import LINK_LASTS
from classroom.problems import SetupProblem


class Command(BaseCommand):
    help = "Makes someone an active district administrator, and prints their password link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="The email that they sign in with.")
        parser.add_argument("--name", default="", help="Their name, if they need a new account.")

    def handle(self, *args: Any, email: str, name: str, **options: Any) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            raise SetupProblem(
                "This database is empty: set TALLYHAND_DATA_DIR and DATABASE_URL "
                "as they are set for `tallyhand serve`."
            )
        user, path = recovery.recover(email, name)
        self.stdout.write(f"{user} is an administrator of every school in {user.district}.")
        self.stdout.write("Any earlier password, sign-in or linked school account has ended.")
        self.stdout.write(f"This link sets their password, once, within {LINK_LASTS.days} days:")
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)
        if not settings.PUBLIC_URL:
            self.stdout.write("If Tallyhand is at another address or port, use that instead.")
