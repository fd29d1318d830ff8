from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from classroom.hosting import substitutes
from classroom.operations import broker
from classroom.people import throttle


@shared_task
def tidy() -> None:
    SessionStore.clear_expired()
    throttle.forget_old_failures()
    substitutes.forget_old_links()
    broker.forget_delivered_messages()
