from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from classroom.assignments.actions import create_assignment
from tests import factories
from tests.reports.pages import read

NOON = datetime(2024, 7, 2, 12, tzinfo=UTC)


@pytest.fixture
def sessions_tab(client, teacher, school_class):
    client.force_login(teacher)
    address = reverse("assignments:list", args=[school_class.pk])
    return lambda **query: read(client.get(address, query))


def make(school_class, now=NOON):
    return create_assignment(school_class, None, game="snap", options={}, rounds=3, now=now)


def test_open_sessions_come_first_and_link_to_their_pages(sessions_tab, school, school_class):
    school.time_zone = "Europe/London"
    school.save()
    still_open, ended = make(school_class), make(school_class, NOON + timedelta(days=1))
    ended.ended_at = ended.created_at
    ended.save()
    make(factories.make_class(school, name="Larks"))

    first, second = sessions_tab().all("data-session")

    assert "Snap It Up Race · Within 20 · 3 rounds Opened Tue 2 Jul 2024, 13:00" in first.text
    assert first.values("href") == [
        reverse(name, args=[still_open.pk]) for name in ("hosting:board", "reports:session")
    ]
    assert second.values("href") == [reverse("reports:session", args=[ended.pk])]


def test_older_sessions_are_on_later_pages(sessions_tab, school_class):
    oldest, *_ = (make(school_class, NOON + timedelta(days=day)) for day in range(26))
    school_class.assignments.update(ended_at=NOON)

    assert len(sessions_tab().all("data-session")) == 25
    assert sessions_tab(page=2).values("data-session") == [str(oldest.pk)]
    assert len(sessions_tab(page="many").all("data-session")) == 25


def test_a_new_class_is_told_what_to_do(sessions_tab, school_class):
    assert "no children yet" in sessions_tab().text

    factories.make_student(school_class, "Ana Ruiz")
    assert "no children yet" not in sessions_tab().text
    assert "No session is open" in sessions_tab().text


def test_free_practice_is_not_listed(sessions_tab, school_class, ana):
    _, ended = make(school_class), make(school_class)
    school_class.assignments.update(practice_for=ana)
    school_class.assignments.filter(pk=ended.pk).update(ended_at=NOON)

    assert sessions_tab().all("data-session") == []
