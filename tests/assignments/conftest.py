from datetime import UTC, datetime

import pytest
from django.urls import reverse
from django.utils import timezone


@pytest.fixture
def address(client, teacher, school_class):
    client.force_login(teacher)
    return reverse("assignments:new", args=[school_class.pk])


@pytest.fixture
def now(monkeypatch, school):
    """A Tuesday, at 13:00 in the school's own time. Ask for it before signing anyone in."""
    school.time_zone = "Europe/London"
    school.save()
    noon = datetime(2030, 7, 2, 12, tzinfo=UTC)
    monkeypatch.setattr(timezone, "now", lambda: noon)
    return noon
