from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from classroom import broadcast
from classroom.mail_server import MailServer
from classroom.people.models import Role
from tests import factories
from tests.people.post import SENDER, SITE, PostOffice


class Clock:
    def __init__(self):
        self.now = datetime(2030, 3, 5, 10, 0, tzinfo=UTC)

    def advance(self, **amount):
        self.now += timedelta(**amount)


@pytest.fixture
def clock(monkeypatch):
    """Time as Django tells it, moved by hand."""
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def published(monkeypatch):
    topics = []
    monkeypatch.setattr(broadcast, "publish", topics.append)
    return topics


@pytest.fixture
def signed_in():
    def browser_of(user):
        client = Client()
        client.force_login(user)
        return client

    return browser_of


@pytest.fixture
def district_administrator(school):
    user = factories.make_staff(school, "Dee Strict", Role.ADMINISTRATOR)
    user.school = None
    user.save()
    return user


@pytest.fixture
def post_office(settings):
    """A real SMTP server, which Tallyhand is set up to use."""
    with PostOffice() as office:
        settings.PUBLIC_URL = SITE
        settings.MAIL_SERVER = MailServer("smtp", "127.0.0.1", office.port, "", "", SENDER)
        yield office
