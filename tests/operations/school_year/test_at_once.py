"""Two people pressing the same button in the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from classroom.operations.school_year import years
from classroom.operations.school_year.merging.action import merge
from classroom.operations.school_year.moving import move_child
from classroom.operations.school_year.refusals import NotDone
from classroom.operations.school_year.rollover import ClassPlan, Fate, roll_over
from classroom.people import access
from classroom.people.actions.schools import create_district, create_school
from tests import factories
from tests.reports.lessons import attempts

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def school():
    return create_school(create_district("Hills"), "Hillside")


def how_many_succeed(*actions):
    start = Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            action(timezone.now())
        except NotDone:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(actions)) as pool:
        return sum(pool.map(run, actions))


def test_merging_in_both_directions(school_class, ana, ben):
    attempts(ana, school_class, right=2)
    attempts(ben, school_class, right=3)
    ways = (lambda now: merge(ana.pk, ben.pk, now), lambda now: merge(ben.pk, ana.pk, now))
    assert how_many_succeed(*ways) == 1
    assert access.students_in(school_class).get().attempts.count() == 5


def test_moving_to_two_classes(school, school_class, foxes, ana):
    hawks = factories.make_class(school, name="Hawks")
    moves = [lambda now, to=to: move_child(ana, school_class, to, now) for to in (foxes, hawks)]
    assert how_many_succeed(*moves) == 1
    assert access.classes_for(ana).count() == 1


def test_rolling_over(school, school_class, ana):
    year, plans = years.proposed(school, [school_class]), [ClassPlan(school_class, Fate.UP, "Up")]
    assert how_many_succeed(*[lambda now: roll_over(school, year, plans, now)] * 2) == 1
    assert (school.classes.count(), school.years.count()) == (2, 2)
