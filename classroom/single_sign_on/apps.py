from typing import Any

from django.apps import AppConfig

from classroom.people.signals import reclaimed


class SingleSignOnConfig(AppConfig):
    name = "classroom.single_sign_on"

    def ready(self) -> None:
        reclaimed.connect(_forget_links)


def _forget_links(user: Any, **_signal: object) -> None:
    user.sign_on_links.all().delete()
