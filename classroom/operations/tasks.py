from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from classroom.hosting import substitutes
from classroom.operations import broker
from classroom.operations.school_year import archiving
from classroom.people import asks, password_links, throttle


@shared_task
def tidy() -> None:
    SessionStore.clear_expired()
    throttle.forget_old_failures()
    asks.forget_old_asks()
    password_links.forget_old_links()
    substitutes.forget_old_links()
    archiving.stop_play_in_archived_classes(timezone.now())
    broker.forget_delivered_messages()
