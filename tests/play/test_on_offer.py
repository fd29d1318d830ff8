"""Which sessions a child's home offers, and where they lead."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.play import seating
from classroom.play.models import Arrival, Table
from classroom.play.on_offer import due_in_words, games_for
from tests.play.tables import assign
from tests.play.test_home import begin_url, big_button, home, sign_in

DAY = timedelta(days=1)


def url(name, session):
    return reverse(f"play:{name}", args=[session.pk])


def homework(school_class, due_in=DAY, **more):
    return assign(school_class, way="own", due_at=timezone.now() + due_in, **more)


def offered(student):
    return [game.session for game in games_for([student], timezone.now())]


def test_a_lesson_comes_before_homework_and_a_forgotten_one_after(school_class, ana):
    lesson = assign(school_class, now=timezone.now() - DAY / 2)
    forgotten = assign(school_class, now=timezone.now() - 3 * DAY)
    sooner, later = homework(school_class), homework(school_class, 2 * DAY)
    seating.arrive([ana], later.pk, timezone.now())

    assert offered(ana) == [lesson, sooner, later, forgotten]


def test_a_lesson_made_days_ago_comes_first_in_its_lobby_or_once_in_use(school_class, ana, ben):
    days_ago, due = timezone.now() - 3 * DAY, homework(school_class)
    in_use = assign(school_class, now=days_ago)
    in_lobby = assign(school_class, now=days_ago, grouping="random")
    seating.arrive([ben], in_use.pk, timezone.now())

    assert offered(ana) == [in_lobby, in_use, due]


def test_only_open_sessions_meant_for_the_child_are_offered(client, school_class, ana, ben):
    now = timezone.now()
    overdue = homework(school_class, -DAY, now=now - 2 * DAY)
    homework(school_class, 3 * DAY, opens_at=now + DAY)
    assign(school_class, chosen=[ben])
    Assignment.objects.filter(pk=assign(school_class).pk).update(ended_at=now)
    sign_in(client, ana)

    assert offered(ana) == []
    assert client.post(begin_url(overdue)).url == reverse("play:home")


def test_homework_says_when_it_is_due_and_resumes(client, school_class, ana):
    session = homework(school_class, 3 * DAY)
    sign_in(client, ana)
    assert "Finish by " in home(client)

    client.post(url("arrive", session))
    client.post(reverse("people:logout"))
    sign_in(client, ana)

    assert "Keep playing" in home(client)
    assert client.post(begin_url(session)).url == url("table", session)
    assert (Table.objects.count(), Arrival.objects.get().has_left) == (1, False)


@pytest.mark.parametrize(
    ("due", "words"),
    [
        ((2, 23, 30), "Finish by 23:30 today"),
        ((3, 0, 0), "Finish by 23:59 today"),
        ((3, 9, 0), "Finish by 9:00 tomorrow"),
        ((8, 18, 0), "Finish by Monday"),
        ((9, 18, 0), "Finish by 9 July"),
    ],
)
def test_a_due_time_is_put_in_a_childs_words_by_the_schools_clock(due, words):
    zone = ZoneInfo("America/Chicago")
    tuesday_evening = datetime(2030, 7, 3, 1, tzinfo=UTC)

    due_at = datetime(2030, 7, *due, tzinfo=zone).astimezone(UTC)

    assert due_in_words(due_at, tuesday_evening, zone) == words


def test_real_cards_lead_to_the_score_pad_with_no_tutorial_or_seat(client, school_class, ana):
    session = assign(school_class, way="cards")
    sign_in(client, ana)

    assert big_button(home(client)) == url("pad", session)
    assert client.post(begin_url(session)).url == url("pad", session)
    assert not Arrival.objects.exists()


def test_the_score_pad_is_a_smaller_button_only_where_offered(client, school_class, ana):
    without, with_pad = assign(school_class), assign(school_class, score_pad=True)
    sign_in(client, ana)

    page = home(client)

    assert big_button(page) == begin_url(with_pad)
    assert (url("pad", with_pad) in page, url("pad", without) in page) == (True, False)


def test_a_child_waits_while_the_session_is_in_its_lobby(client, school_class, ana):
    session = assign(school_class, grouping="random")
    sign_in(client, ana)

    assert client.post(url("arrive", session)).url == url("wait", session)
    assert big_button(home(client)) == begin_url(session)
    assert client.post(begin_url(session)).url == url("wait", session)


def test_the_picture_is_of_the_table_that_the_child_has(school_class, ana):
    session = homework(school_class, own_options={ana: {"level": 3}})
    seating.arrive([ana], session.pk, timezone.now())
    session.assignees.all().delete()

    assert games_for([ana], timezone.now())[0].options["level"] == 3
