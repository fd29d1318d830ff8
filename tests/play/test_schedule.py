from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.play import controls, on_offer, presence, seating, sweeps, tasks
from classroom.play.models import Attempt
from games.arithmetic.state import Phase
from tests.play.lessons import Classroom
from tests.play.tables import assign

HOUR = timedelta(hours=1)


def is_finished(room, child):
    return room.table(child).finished_at is not None


def test_a_session_is_out_of_reach_until_it_opens_and_to_those_not_chosen(
    client, school_class, ana, ben
):
    later = assign(school_class, opens_at=timezone.now() + HOUR)
    bens, open_now = assign(school_class, chosen=[ben]), assign(school_class, chosen=[ana])
    client.force_login(ana)
    answers = [client.post(reverse("play:arrive", args=[s.pk])) for s in (later, bens, open_now)]
    assert [answer.status_code for answer in answers] == [404, 404, 302]


def test_homework_is_dealt_at_once_against_bots_and_counts_as_home(school_class, ana, ben):
    room = Classroom(school_class, way="own", table_size=3)
    room.arrive(ana), room.arrive(ben)
    assert [room.seats(ana), room.seats(ben)] == [[[ana], [], []], [[ben], [], []]]
    room.play_round(ana)
    assert set(Attempt.objects.values_list("source", "assignment")) == {("home", room.pk)}


def test_homework_left_overnight_resumes_with_no_time_counted(school_class, ana):
    room = Classroom(school_class, way="own")
    room.arrive(ana)
    while room.state(ana).phase is not Phase.WORKING:
        room.step(ana) or room.wait(3)
    room.wait(30)
    room.now += 20 * HOUR
    sweeps.finish_abandoned_tables(room.now), sweeps.close_forgotten_lessons(room.now)
    presence.come_back([ana], room.pk, "", room.now)
    room.wait(4)
    room.step(ana)
    assert Attempt.objects.get().took_ms < 35_000


@pytest.mark.parametrize("by", ["the worker", "an open screen"])
def test_a_session_closes_when_it_is_due(school_class, ana, ben, by):
    due_at = timezone.now() + HOUR
    room = Classroom(school_class, way="own", due_at=due_at)
    room.arrive(ana)
    sweeps.close_overdue(room.now)
    assert not is_finished(room, ana)
    with pytest.raises(seating.SessionEnded):
        seating.arrive([ben], room.pk, due_at)
    if by == "the worker":
        sweeps.close_overdue(due_at + timedelta(minutes=1))
    else:
        room.wait(3601)
    room.session.refresh_from_db()
    assert (is_finished(room, ana), room.session.ended_at) == (True, due_at)


def test_only_a_table_that_every_child_has_long_left_is_finished(school_class, six):
    room = Classroom(school_class, six[:2], six[2:4])
    room.play_round(*six[:2])
    attempts = Attempt.objects.count()
    room.closed_screens = set(six[:3])
    room.wait(3590)
    sweeps.finish_abandoned_tables(room.now)
    assert not is_finished(room, six[0])
    room.wait(20)
    sweeps.finish_abandoned_tables(room.now)
    assert [is_finished(room, six[0]), is_finished(room, six[2])] == [True, False]
    assert Attempt.objects.count() == attempts > 0


def test_a_paused_lesson_keeps_over_lunch_but_not_overnight(school_class, ana, ben):
    room, unstarted = Classroom(school_class, [ana]), Classroom(school_class)
    controls.pause(room.pk, room.now)
    finished = []
    for hours in (3, 13):
        sweeps.finish_abandoned_tables(room.now + hours * HOUR)
        sweeps.close_forgotten_lessons(room.now + hours * HOUR)
        finished.append(is_finished(room, ana))
    unstarted.session.refresh_from_db()
    assert (finished, unstarted.session.ended_at) == ([False, True], None)


def test_a_session_that_children_have_stopped_using_closes_after_a_week(school_class, ana):
    arriving, lobby = assign(school_class), assign(school_class, grouping="random")
    cards, untouched = assign(school_class, way="cards"), assign(school_class)
    now = timezone.now()
    seating.arrive([ana], arriving.pk, now), seating.arrive([ana], lobby.pk, now)
    cards.pad_entries.create(student=ana, created_at=now)

    def open_after(days):
        sweeps.close_disused_sessions(now + days * 24 * HOUR)
        return set(school_class.assignments.filter(ended_at=None))

    assert open_after(6) == {arriving, lobby, cards, untouched}
    assert open_after(8) == {lobby, untouched}


def test_an_old_lobby_gives_way_to_a_new_one_and_then_to_homework(school_class, ana):
    wrong = assign(school_class, grouping="random")
    seating.arrive([ana], wrong.pk, timezone.now())
    right = assign(school_class, grouping="random")
    homework = assign(school_class, way="own", due_at=timezone.now() + 900 * HOUR)

    def offered(days):
        games = on_offer.games_for([ana], timezone.now() + days * 24 * HOUR)
        return [game.session for game in games]

    assert (offered(0), offered(8)) == ([right, wrong, homework], [homework, right, wrong])


def test_the_scheduled_task_does_all_of_it(settings, school_class, ana):
    assert tasks.keep_schedule.name in settings.CELERY_BEAT_SCHEDULE
    long_ago = timezone.now() - 20 * HOUR
    overdue = assign(school_class, now=long_ago, due_at=long_ago + HOUR)
    forgotten = assign(school_class, now=long_ago, grouping="random")
    seating.open_tables(forgotten, {}, long_ago)
    abandoned = seating.arrive([ana], assign(school_class, now=long_ago).pk, long_ago)
    disused = assign(school_class, way="cards")
    disused.pad_entries.create(student=ana, created_at=long_ago - 200 * HOUR)
    tasks.keep_schedule()
    for row in (overdue, forgotten, abandoned, disused):
        row.refresh_from_db()
    assert None not in (overdue.ended_at, forgotten.ended_at, disused.ended_at)
    assert abandoned.finished_at
