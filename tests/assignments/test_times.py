"""Setting homework, and changing its times."""

from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from classroom import broadcast
from classroom.assignments import actions
from classroom.assignments.models import Assignment
from classroom.play import flow, seating
from tests.assignments.forms import as_sent, become, filled, send, times
from tests.play.tables import assign
from tests.reports.pages import read

pytestmark = pytest.mark.usefixtures("now")

FORM = "panel stack"


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def test_homework_opens_now_and_is_due_in_a_week(client, address, school_class, now):
    assert "time zone, Europe/London" in read(client.get(address)).text

    response = send(client, address, way="own")

    session = Assignment.objects.get()
    assert (session.opens_at, session.due_at) == (now, utc(2030, 7, 9, 19))
    assert response.url == reverse("assignments:list", args=[school_class.pk])


@pytest.mark.parametrize(
    ("opens", "opens_at"),
    [("2030-10-26 09:00", utc(2030, 10, 26, 8)), ("2030-07-02 12:55", utc(2030, 7, 2, 12))],
)
def test_times_are_read_by_the_schools_clock(client, address, opens, opens_at):
    send(client, address, way="own", **times(opens=opens, due="2030-10-28 09:00"))

    session = Assignment.objects.get()
    assert (session.opens_at, session.due_at) == (opens_at, utc(2030, 10, 28, 9))


@pytest.mark.parametrize("field", ["opens", "due"])
@pytest.mark.parametrize(
    ("typed", "explanation"),
    [
        ("2030-07-02 12:30", "has passed. It is now Tue 2 Jul 2030, 13:00 in Europe/London"),
        ("0001-01-01 00:00", "has passed"),
        ("9999-12-31 23:59", "Check the year"),
        ("2031-08-01 09:00", "Check the year"),
        ("20300-07-09 09:00", "year of four digits"),
        ("2030-02-30 09:00", "real date"),
        ("2030-07-09 25:00", "a time such as"),
        ("2030-07-09 09:00+05:00", "a time such as"),
        ("2030-07-09 ", "both a date and a time"),
        (" 09:00", "both a date and a time"),
        ("2031-03-30 01:30", "go forward in Europe/London"),
        ("2030-10-27 01:30", "go back in Europe/London"),
    ],
)
def test_an_impossible_time_is_explained_and_kept(client, address, field, typed, explanation):
    sent = filled(client, address, way="own", **times(**{field: typed}))

    page = read(client.post(address, sent))

    assert explanation in page.one("id", f"id_{field}_error").text
    assert as_sent(page) == sent
    assert not Assignment.objects.exists()


@pytest.mark.parametrize(
    ("due", "explanation"),
    [("2030-07-04 09:00", "after it opens"), ("2030-07-05 09:00", "after it opens"), (" ", "both")],
)
def test_it_must_be_due_after_it_opens(client, address, due, explanation):
    page = read(send(client, address, way="own", **times(opens="2030-07-05 09:00", due=due)))

    assert explanation in page.one("id", "id_due_error").text


@pytest.fixture
def homework(client, teacher, school_class, now):
    client.force_login(teacher)
    opened = now - timedelta(days=1, seconds=20)
    return assign(school_class, way="own", now=opened, due_at=now + timedelta(days=1))


def times_page(session):
    return reverse("assignments:times", args=[session.school_class_id, session.pk])


def stored(session):
    return Assignment.objects.values_list("opens_at", "due_at").get(pk=session.pk)


def test_homework_in_play_is_extended_and_its_table_is_told(
    client, homework, ana, now, monkeypatch
):
    table, told = seating.arrive([ana], homework.pk, now), []
    monkeypatch.setattr(broadcast, "publish", told.append)

    typed = times(opens="2030-07-04 09:00", due="2030-07-08 09:00")
    send(client, times_page(homework), form=FORM, **typed)

    assert stored(homework) == (homework.opens_at, utc(2030, 7, 8, 8))
    assert told == [table.topic]
    flow.tend(table.pk, homework.due_at + timedelta(hours=1))
    assert Assignment.objects.get().ended_at is None


def test_an_opening_is_kept_or_moved_while_nobody_has_come(client, homework, now):
    page = times_page(homework)

    send(client, page, form=FORM)
    assert stored(homework) == (homework.opens_at, homework.due_at)

    send(client, page, form=FORM, **times(opens="2030-07-03 09:00"))
    assert stored(homework) == (utc(2030, 7, 3, 8), homework.due_at)

    send(client, page, form=FORM, **times(opens=" "))
    assert stored(homework) == (now, homework.due_at)


def test_a_new_due_time_is_checked_too(client, homework):
    page = read(send(client, times_page(homework), form=FORM, **times(due="2030-07-02 13:00")))

    assert "has passed" in page.one("id", "id_due_error").text
    assert stored(homework) == (homework.opens_at, homework.due_at)


def test_the_opening_stays_if_a_child_comes_as_it_is_moved(homework, ana, now):
    seating.arrive([ana], homework.pk, now)

    with pytest.raises(actions.NotDone, match="have begun"):
        actions.reschedule(
            homework.pk, opens_at=now + timedelta(hours=1), due_at=homework.due_at, now=now
        )


@pytest.mark.parametrize("how", ["ended_at", "due_at"])
def test_a_stale_page_cannot_extend_what_has_ended(client, homework, now, how):
    sent = filled(client, times_page(homework), form=FORM, **times(due="2030-07-08 09:00"))
    Assignment.objects.update(**{how: now})
    before = stored(homework)

    assert "has ended" in read(client.post(times_page(homework), sent, follow=True)).text
    assert stored(homework) == before


@pytest.mark.parametrize("who", ["colleague", "outsider", "ana"])
def test_only_the_classs_own_staff_change_times(request, client, homework, who):
    sent = filled(client, times_page(homework), form=FORM, **times(due="2030-07-08 09:00"))
    become(client, request.getfixturevalue(who))

    assert client.post(times_page(homework), sent).status_code == 404
    assert stored(homework) == (homework.opens_at, homework.due_at)
