from datetime import timedelta
from unittest import mock

from django.contrib.sessions.models import Session
from django.utils import timezone

from classroom.celery import app
from classroom.operations.tasks import tidy
from classroom.people import throttle


def test_only_expired_sessions_are_cleared(db):
    for key, days in [("expired", -1), ("current", 1)]:
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))

    tidy()

    assert [session.session_key for session in Session.objects.all()] == ["current"]


def test_old_sign_in_failures_are_forgotten(db):
    with mock.patch.object(throttle, "forget_old_failures", autospec=True) as forget:
        tidy()

    forget.assert_called_once_with()


def test_every_scheduled_task_exists():
    app.autodiscover_tasks(force=True)

    scheduled = {entry["task"] for entry in app.conf.beat_schedule.values()}

    assert tidy.name in scheduled
    assert scheduled <= set(app.tasks)
