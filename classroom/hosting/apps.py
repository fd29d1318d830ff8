from typing import Any

from django.apps import AppConfig
from django.utils import timezone

from classroom.people.signals import shut_out


class HostingConfig(AppConfig):
    name = "classroom.hosting"

    def ready(self) -> None:
        # Or reactivating a teacher would bring their substitutes' links back to life.
        shut_out.connect(_withdraw_links)


def _withdraw_links(user: Any, **_signal: object) -> None:
    from classroom.hosting import substitutes  # its models need the apps loaded

    for link in substitutes.all_links().filter(made_by=user):
        substitutes.withdraw(link, timezone.now())
