from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.apps import apps
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from classroom.hosting import substitutes
from classroom.operations import tasks
from classroom.operations.school_year.archiving import archive, bring_back
from classroom.people import access, badges
from classroom.people.actions import children, classes
from classroom.people.models import Role
from classroom.play import amendments
from classroom.reports.school_class import class_report
from classroom.reports.session import session_report
from tests import factories
from tests.people.steps import device_in, device_of, said, tap_pictures, who_is_on
from tests.play.lessons import Classroom
from tests.play.tables import assign
from tests.reports.lessons import attempts, pad_round


def test_archiving_asks_first_and_happens_once(signed_in, teacher, school_class):
    assign(school_class, "snap")
    browser, address = signed_in(teacher), f"/classes/{school_class.pk}/archive/"
    assert "1 open or scheduled session will end" in browser.get(address).text
    school_class.refresh_from_db()
    assert school_class.archived_at is None

    browser.post(address)
    school_class.refresh_from_db()
    first = school_class.archived_at
    assert browser.post(address).url == f"/classes/{school_class.pk}/archived/"
    school_class.refresh_from_db()
    assert first
    assert school_class.archived_at == first


def test_no_child_gets_in(school_class, ana, ben):
    signed_in_already, remembering = device_of(ana, school_class), device_in(school_class)
    archive(school_class, timezone.now())

    assert "isn’t right" in Client().post("/join/code/", {"code": school_class.code}).text
    assert "Ben" not in remembering.get("/join/").text
    tap_pictures(remembering, ben)
    assert who_is_on(remembering) is None
    assert signed_in_already.get(reverse("play:home")).url == "/join/"
    assert badges.holder_of(badges.path_for(ben, school_class).partition("#")[2]) is None


def test_a_child_stays_signed_in_to_their_other_class(school_class, foxes, ana):
    factories.enrol(ana, foxes)
    device = device_of(ana, foxes)
    archive(school_class, timezone.now())
    assert device.get(reverse("play:home")).status_code == 200
    assert list(access.classes_for(ana, or_archived=True)) == [foxes]


def test_sessions_and_substitutes_links_stop_for_good(teacher, school_class, ana, ben):
    lesson = Classroom(school_class, [ana, ben])
    later = assign(school_class, "snap", opens_at=timezone.now() + timedelta(days=2))
    link, _ = substitutes.make_link(lesson.session, teacher, school_class.school.today(), uuid4())
    archive(school_class, lesson.now)
    bring_back(school_class, lesson.now)

    for row in (lesson.session, later, link):
        row.refresh_from_db()
    assert lesson.session.ended_at
    assert later.ended_at
    assert lesson.table(ana).finished_at
    assert substitutes.standing_of(link) is substitutes.Standing.WITHDRAWN


def test_reports_read_as_before_and_only_for_its_staff(
    signed_in, teacher, colleague, administrator, school_class, ana, ben, clock
):
    factories.make_student(school_class, "Absent Child")
    lesson = Classroom(school_class, [ana, ben], rounds=1)
    lesson.play_round(ana, ben)
    before = class_report(school_class)
    archive(school_class, lesson.now)
    clock.advance(days=400)

    after = class_report(school_class)
    assert after.accuracy.attempts
    assert [(c.name, c.has_left, c.accuracy) for c in after.children] == [
        (c.name, c.has_left, c.accuracy) for c in before.children
    ]
    lesson.session.refresh_from_db()
    assert len(session_report(lesson.session).children) == 3
    for address in (
        f"/classes/{school_class.pk}/archived/",
        f"/classes/{school_class.pk}/report/",
        f"/sessions/{lesson.pk}/report/",
        f"/rounds/{lesson.round(ana).pk}/replay/",
    ):
        codes = [
            signed_in(one).get(address).status_code for one in (teacher, administrator, colleague)
        ]
        assert codes == [200, 200, 404], address


def test_it_leaves_the_lists_of_classes(signed_in, administrator, school_class, foxes):
    archive(school_class, timezone.now())
    browser = signed_in(administrator)
    in_use, _, folded = browser.get("/classes/").text.partition("<details")
    assert "Owls" not in in_use
    assert "Foxes" in in_use
    assert "Archived (1)" in folded
    assert "Owls" in folded
    assert school_class.code not in folded
    assert "Owls" not in browser.get(f"/classes/{foxes.pk}/sessions/new/").text
    assert "Owls" not in browser.get("/progress/").text


def routes(patterns, prefix="", keys=()):
    for each in patterns:
        own = (*keys, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from routes(
                each.url_patterns, prefix + (f"{each.namespace}:" if each.namespace else ""), own
            )
        else:
            yield f"{prefix}{each.name}", own


def test_no_route_changes_it(signed_in, teacher, school_class, ana, ben):
    lesson = Classroom(school_class, [ana, ben], rounds=1)
    lesson.play_round(ana, ben)
    entry = pad_round(lesson.session, ana, right=1)
    voided = amendments.void(lesson.pk, entry, teacher, lesson.now)
    archive(school_class, lesson.now)
    in_class = {
        "class_id": school_class.pk,
        "assignment_id": lesson.pk,
        "round_id": lesson.round(ana).pk,
        "entry_id": entry.pk,
        "amendment_id": voided.pk,
    }
    ids = in_class | {"teacher_id": teacher.pk, "form_key": uuid4()}
    browser = signed_in(teacher)

    def stored():
        ours = [m for m in apps.get_models() if m.__module__.startswith("classroom.")]
        return {model: list(model.objects.order_by("pk").values()) for model in ours}

    before, told = stored(), set()
    for name, keys in routes(get_resolver().url_patterns):
        if in_class.keys() & keys and name != "operations:bring_back_class":
            address = reverse(name, kwargs={key: ids.get(key, ana.pk) for key in keys})
            response = browser.post(address, {"name": "Changed", "names": "New Child"})
            assert response.status_code in (200, 302, 404, 405), name
            if response.get("Location") == f"/classes/{school_class.pk}/archived/":
                told.add(name)
    assert stored() == before
    assert told >= {
        *("people:class", "people:class_settings", "people:put_back", "assignments:new"),
        *("assignments:repeat", "hosting:resume", "reports:undo", "reports:void_round"),
    }


def test_a_stale_page_is_told_why(signed_in, teacher, school_class):
    archive(school_class, timezone.now())
    response = signed_in(teacher).get(
        f"/classes/{school_class.pk}/", headers={"HX-Request": "true"}
    )
    assert response["HX-Redirect"] == f"/classes/{school_class.pk}/archived/"
    assert said(response) == ["Owls is archived, so nothing in it can be changed or played."]


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "UTC", "Etc/GMT+12"])
@pytest.mark.parametrize("hour", [0, 11, 23])
def test_whoever_left_that_morning_stays_out(
    clock, signed_in, school, teacher, colleague, school_class, ana, ben, zone, hour
):
    clock.now = datetime(2030, 6, 5, hour, 30, tzinfo=UTC)
    school.time_zone = zone
    school.save()
    classes.add_teacher(school_class, colleague)
    classes.remove_teacher(school_class, colleague)
    children.take_out(school_class, ben)
    archive(school_class, clock.now)
    clock.advance(days=30)

    address = f"/classes/{school_class.pk}/bring-back/"
    assert signed_in(colleague).post(address).status_code == 404
    for _press in range(2):
        assert signed_in(teacher).post(address).status_code == 302
    assert list(access.students_in(school_class)) == [ana]
    assert list(access.teachers_of(school_class)) == [teacher]
    assert who_is_on(device_of(ana, school_class)) == ana.pk


def test_a_child_who_has_changed_school_is_not_brought_back(school, school_class, ana, ben):
    archive(school_class, timezone.now() - timedelta(minutes=1))
    school_class.enrolments.update(ends_on=school.today())
    other = factories.make_school("Lakeside", school.district)
    children.add_existing_children(factories.make_class(other), [ben])
    ben.school = other
    ben.save()
    bring_back(school_class, timezone.now())
    assert list(access.students_in(school_class)) == [ana]


def test_last_years_children_can_be_added_to_a_new_class(school, teacher, school_class, ana):
    attempts(ana, school_class, right=1)
    archive(school_class, timezone.now())
    assert list(access.students_to_add(teacher, factories.make_class(school, teacher))) == [ana]


def test_the_sweep_ends_sessions_that_an_import_left_open(school_class, foxes, ana):
    left_open, other = assign(school_class, "snap"), assign(foxes, "snap")
    school_class.archived_at = timezone.now()
    school_class.save()
    tasks.tidy()
    left_open.refresh_from_db()
    other.refresh_from_db()
    assert left_open.ended_at
    assert not other.ended_at
    assert list(access.latest_members(school_class, Role.STUDENT)) == [ana]
