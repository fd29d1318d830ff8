from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve, reverse

from classroom.assignments.actions import create_assignment
from tests import factories
from tests.reports.pages import read

NOON = datetime(2024, 7, 2, 12, tzinfo=UTC)


@pytest.fixture
def sessions_tab(client, teacher, school_class):
    client.force_login(teacher)
    address = reverse("assignments:list", args=[school_class.pk])
    return lambda **query: read(client.get(address, query))


def make(school_class, now=NOON, **more):
    return create_assignment(school_class, None, game="snap", options={}, rounds=3, now=now, **more)


def links(row):
    return [resolve(address).view_name for address in row.values("href") + row.values("action")]


def test_sessions_are_open_scheduled_or_ended_with_links_to_suit(now, sessions_tab, school_class):
    day = timedelta(days=1)
    ended = make(school_class, now - 9 * day)
    school_class.assignments.update(ended_at=now)
    overdue = make(school_class, now - 2 * day, way="own", due_at=now)
    later, sooner = (
        make(school_class, now, way="own", opens_at=now + days * day, due_at=now + 5 * day)
        for days in (3, 2)
    )
    live = make(school_class, now)
    make(factories.make_class(school_class.school, name="Larks"))

    page = sessions_tab()

    rows = page.all("data-session")
    in_order = [live, sooner, later, overdue, ended]
    assert page.values("data-session") == [str(session.pk) for session in in_order]
    assert page.values("data-state") == ["open", "scheduled", "scheduled", "ended", "ended"]
    assert rows[0].text.startswith(
        "Snap It Up Together Race · Within 20 · 3 rounds Whole class Opened Tue 2 Jul 2030, 13:00"
    )
    assert "On your own" in rows[1].text
    assert "From Thu 4 Jul 2030, 13:00. Due Sun 7 Jul 2030, 13:00" in rows[1].text
    always = ["play:trial", "assignments:copy", "assignments:delete"]
    assert links(rows[0]) == ["hosting:board", "reports:session", *always, "assignments:repeat"]
    assert links(rows[1]) == ["assignments:times", *always]
    assert links(rows[3]) == ["reports:session", *always, "assignments:repeat"]


def test_the_audience_is_counted_in_the_same_queries(sessions_tab, school_class, ana, ben):
    make(school_class, own_options={ana: {"deck": "tens"}})
    sessions_tab()
    with CaptureQueriesContext(connection) as for_one:
        assert "Whole class · 1 with another deck" in sessions_tab().text
    queries = len(for_one)

    make(school_class, chosen=[ana, ben])
    with CaptureQueriesContext(connection) as for_two:
        assert "2 chosen children Opened" in sessions_tab().text
    assert len(for_two) == queries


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
