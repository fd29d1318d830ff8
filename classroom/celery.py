"""The Celery app. Its configuration and schedule are the CELERY_ settings."""

import os

from celery import Celery, signals

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")

app = Celery("tallyhand")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.setup_logging.connect
def keep_django_logging(**kwargs: object) -> None:
    """Celery replaces the logging set-up unless this signal has a receiver."""
