from typing import Any

from django.apps import AppConfig
from django.utils import timezone

from classroom.people.signals import left_device


class PlayConfig(AppConfig):
    name = "classroom.play"

    def ready(self) -> None:
        # `people` can't import `play`, so a signal is how the tables hear of a sign-out.
        left_device.connect(_leave_tables)


def _leave_tables(students: list[Any], session_key: str, **_signal: object) -> None:
    from classroom.play import presence  # its models need the apps loaded

    presence.leave(students, session_key, timezone.now())
