from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from classroom.play import flow, seating, tasks
from classroom.play.models import Round, Table
from tests import factories
from tests.play.tables import assign


@pytest.fixture
def children(school_class):
    return [factories.make_student(school_class, f"Child{n} Test") for n in range(27)]


def seated(assignment):
    """Children and bots at each table that has started."""
    rounds = Round.objects.filter(table__assignment=assignment).order_by("table__number")
    return [(r.seats.filter(bot="").count(), r.seats.exclude(bot="").count()) for r in rounds]


@pytest.mark.django_db(transaction=True)
def test_a_whole_class_pressing_twice_at_once_gets_one_seat_each(school_class, children):
    assignment = assign(school_class, table_size=4)

    def arrive(child):
        try:
            return seating.arrive([child], assignment.pk, timezone.now()).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        tables = list(pool.map(arrive, [child for child in children for _ in range(2)]))

    assert tables[::2] == tables[1::2]
    assert seated(assignment) == [(4, 0)] * 6 + [(3, 1)]


def test_a_short_table_waits_for_more_then_takes_bots(school_class, children):
    assignment, now = assign(school_class, table_size=4), timezone.now()
    table = seating.arrive([children[0]], assignment.pk, now)
    flow.tend(table.pk, now + timedelta(seconds=59))
    seating.arrive([children[1]], assignment.pk, now + timedelta(seconds=59))
    flow.tend(table.pk, now + timedelta(seconds=88))
    assert seated(assignment) == []

    flow.tend(table.pk, now + timedelta(seconds=89))
    assert seated(assignment) == [(2, 2)]
    assert seating.arrive([children[2]], assignment.pk, now + timedelta(seconds=90)) != table


def test_the_worker_starts_a_table_that_no_screen_is_watching(school_class, children):
    earlier = timezone.now() - timedelta(minutes=2)
    overdue, fresh = assign(school_class, now=earlier), assign(school_class)
    seating.arrive([children[0]], overdue.pk, earlier)
    seating.arrive([children[1]], fresh.pk, timezone.now())
    tasks.keep_schedule()
    assert (seated(overdue), seated(fresh)) == ([(1, 1)], [])


def test_nobody_is_seated_after_the_end(school_class, children):
    assignment, now = assign(school_class), timezone.now()
    seating.arrive([children[0]], assignment.pk, now)
    flow.end_session(assignment.pk, now)
    with pytest.raises(seating.SessionEnded):
        seating.arrive([children[1]], assignment.pk, now)
    assert seating.start_waiting(assignment.pk, now) == 0
    assert Table.objects.get().finished_at == now
