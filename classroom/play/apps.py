from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class PlayConfig(AppConfig):
    name = "classroom.play"

    def ready(self) -> None:
        from classroom.play.leaving import on_sign_out

        user_logged_out.connect(on_sign_out)
