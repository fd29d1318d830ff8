import asyncio
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from threading import Barrier

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from classroom import broadcast
from classroom.people import idle
from classroom.people.actions import children
from classroom.people.models import SchoolClass, User
from classroom.rosters import apply, parcels
from classroom.rosters.scope import Scope
from tests import factories
from tests.rosters.files import child, children_in, everything, export, lines, person, staff
from tests.servers import CHECKOUT, clean_environment


def test_a_failure_at_the_last_moment_leaves_nothing(school):
    def fail(plan):
        assert User.objects.count() == 1
        raise RuntimeError

    before = everything()

    with pytest.raises(RuntimeError):
        apply.apply(export({"Foxes": ["Al Fox"]}), Scope(school.district), finish=fail)

    assert everything() == before


def test_a_plan_that_has_changed_since_its_preview_is_not_applied(school, school_class):
    roster, scope = export({"Owls": ["Al Fox", "Bo Lind"]}), Scope(school.district)
    previewed = apply.preview(roster, scope).digest()
    factories.make_student(school_class, "Al Fox")

    with pytest.raises(apply.OutOfDate) as changed:
        apply.apply(roster, scope, previewed=previewed)

    assert ("changed", "Al Fox") in lines(changed.value.plan)
    assert children_in(school_class) == ["Al Fox"]


def test_a_change_elsewhere_does_not_spoil_a_preview(school, school_class):
    roster, scope = export({"Foxes": ["Al Fox"]}), Scope(school.district)
    previewed = apply.preview(roster, scope).digest()
    factories.make_student(school_class, "Bo Lind")

    apply.apply(roster, scope, previewed=previewed)

    assert children_in("Foxes") == ["Al Fox"]


def test_a_change_between_planning_and_the_lock_is_planned_for(school, school_class):
    def meanwhile(fraction):
        if fraction == apply.LOADED:
            children.add_children(school_class, [("Al", "Fox")])

    apply.apply(export({"Owls": ["Al Fox"]}), Scope(school.district), report=meanwhile)

    assert children_in(school_class) == ["Al Fox"]


@pytest.mark.django_db(transaction=True)
def test_two_at_once_do_it_once(school):
    both_have_planned = Barrier(2, timeout=60)

    def run(_):
        def wait(fraction):
            if fraction == apply.LOADED:
                both_have_planned.wait()

        try:
            return apply.apply(export({"Foxes": ["Al Fox"]}), Scope(school.district), report=wait)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        plans = list(pool.map(run, range(2)))

    assert sorted(bool(plan.size) for plan in plans) == [False, True]
    assert (User.objects.count(), SchoolClass.objects.count()) == (1, 1)


def test_queries_do_not_grow_with_each_child(bring_in, school):
    def queries(size, name):
        roster = export(
            {name: [child(f"Kid {name}{n}", f"{name}{n}") for n in range(size)]}, complete=()
        )
        with CaptureQueriesContext(connection) as made:
            apply.apply(roster, Scope(school.district))
        return len(made)

    bring_in(export({}))
    assert queries(3, "Foxes") == queries(40, "Hares")


def test_sockets_hear_of_whoever_leaves_or_is_blocked(bring_in, monkeypatch):
    bring_in(export({"Foxes": ["Al Fox", "Bo Lind", "Cy Moss"]}))
    heard = []
    monkeypatch.setattr(broadcast, "publish", heard.append)

    bring_in(export({"Foxes": [child("Bo Lind", enabled=False), "Cy Moss"]}))

    assert heard == [idle.topic(person(name).pk) for name in ("Al", "Bo")]


@pytest.mark.slow
def test_on_sqlite_another_process_reaches_this_ones_sockets():
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has NOTIFY.")
    code = "from classroom import broadcast; broadcast.publish_from_afar(['user:1'])"
    environment = clean_environment() | {"TALLYHAND_DATA_DIR": str(settings.DATA_DIR)}

    async def listen():
        heard = asyncio.Event()
        unsubscribe = broadcast.subscribe("user:1", heard.set)
        command = [sys.executable, CHECKOUT / "manage.py", "shell", "-v0", "-c", code]
        await asyncio.to_thread(subprocess.run, command, env=environment, check=True)
        try:
            return await asyncio.wait_for(heard.wait(), 30)
        finally:
            unsubscribe()

    assert asyncio.run(listen())


@pytest.mark.parametrize("seed", range(4))
def test_after_any_run_of_nights_the_classes_are_as_the_last_file_says(bring_in, seed):
    dice, today = random.Random(seed), timezone.now().date()
    names = [f"{given} Reed" for given in ("Al", "Bo", "Cy", "Di", "Ed")]

    def day():
        return dice.choice([None, None, *(today + timedelta(days=n) for n in (-3, 0, 2, 5))])

    for _night in range(8):
        classes = {
            name: [(dice.choice(names), {"starts_on": day(), "ends_on": day()}) for _ in range(5)]
            for name in dice.sample(["Foxes", "Hares", "Owls"], 2)
        }

        bring_in(export(classes))

        assert {
            each.name: children_in(each) for each in SchoolClass.objects.filter(archived_at=None)
        } == {
            name: sorted(
                {
                    member
                    for member, dates in members
                    if (dates["starts_on"] or today) <= today < (dates["ends_on"] or date.max)
                }
            )
            for name, members in classes.items()
        }
    assert User.objects.count() <= len(names)


def test_a_roster_comes_out_of_its_parcel_as_it_went_in():
    dates = {"starts_on": date(2030, 1, 2)}
    roster = export({"Foxes": [staff("Tom Vance", "t@x.example"), ("李明", dates)]})
    roster.amendments = [child("Al Fox", enabled=False)]

    assert parcels.unpack(parcels.pack(roster)) == roster
