"""What a merge does to the rows."""

from datetime import date

import pytest
from django.apps import apps
from django.db import models
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.models import KeepApart
from classroom.operations.school_year.merging import rows
from classroom.operations.school_year.merging.action import merge
from classroom.operations.school_year.refusals import NotDone
from classroom.people import access, badges, idle
from classroom.people.actions.children import add_children
from classroom.people.models import Enrolment, User
from classroom.people.names import full_names
from classroom.people.pictures import pictures_for
from classroom.play import amendments, flow
from classroom.play.progress import progress_of
from classroom.play.sums import sheet
from classroom.reports.school_class import class_report
from classroom.reports.session import session_report
from tests import factories
from tests.people.steps import add_friend, company_on, device_of
from tests.play.lessons import Classroom
from tests.play.tables import assign
from tests.reports.lessons import extra_sums, pad_round

# None of these holds a user's id. One that does needs code in `merging/rows.py`.
JSON_WITHOUT_USERS = {
    "assignments.Assignee.options",
    "assignments.Assignment.options",
    "play.ExtraSum.options",
    "play.LoggedMove.data",
    "play.MissedChance.hand",
    "play.PadEntry.options",
    "play.PadEntry.state",
    "play.Round.options",
    "play.Round.state",
    "play.Table.options",
    "rosters.Import.mapping",
    "rosters.Import.preview",
    "rosters.Import.reading",
}
# Its constraints ask only whether there is a user, so repointing can't break them.
CONSTRAINED_BUT_SAFE = {"people.ExternalId.user"}


@pytest.fixture
def twin(school_class):
    """Ana again."""
    return factories.make_student(school_class, "Anna Ruiz")


def can_clash(relation):
    meta = relation.model._meta
    return (
        relation.unique
        or any(relation.name in together for together in meta.unique_together)
        or any(f"'{relation.name}" in repr(each.deconstruct()) for each in meta.constraints)
    )


def test_every_relation_that_can_clash_has_a_rule():
    named = {rows.name_of(each): each for each in rows.relations()}
    clashing = {name for name, each in named.items() if can_clash(each)}
    assert {"play.Arrival.student", "play.Seat_students.user"} <= clashing
    assert clashing - CONSTRAINED_BUT_SAFE - rows.RULES.keys() == set()
    assert rows.RULES.keys() <= named.keys()


def test_no_id_hides_where_merging_cannot_find_it():
    ours = [each for each in apps.get_models() if each.__module__.startswith("classroom.")]
    fields = [field for model in ours for field in model._meta.concrete_fields]
    assert {
        rows.name_of(f) for f in fields if isinstance(f, models.JSONField)
    } <= JSON_WITHOUT_USERS
    loose = {f.name for f in fields if not f.is_relation}
    assert not loose & {"user_id", "student_id", "child_id", "object_id"}


def figures(session, *children):
    lines = [
        c for c in session_report(session).children if c.student_id in {k.pk for k in children}
    ]
    return (
        sum(line.accuracy.attempts for line in lines),
        sum(line.accuracy.right for line in lines),
        sum(len(line.records) for line in lines),
        sum(record.score.points for line in lines for record in line.records if record.score),
        sum(len(line.pad_records) for line in lines),
    )


@pytest.mark.parametrize("game", ["arithmetic", "snap"])
@pytest.mark.parametrize("one_table", [True, False])
def test_reports_equal_the_sum_of_the_two(
    signed_in, teacher, school_class, ana, twin, ben, game, one_table
):
    tables = [[ana, twin, ben]] if one_table else [[ana, ben], [twin]]
    lesson = Classroom(school_class, *tables, game=game, rounds=1)
    for table in tables:
        lesson.play_round(*table)
    extra_sums(lesson.session, twin, right=2, wrong=[12])
    pad_round(assign(school_class, "snap", way="cards"), twin, right=2)
    flow.end_session(lesson.pk, lesson.now)
    lesson.session.refresh_from_db()
    before, whole = figures(lesson.session, ana, twin), class_report(school_class)
    right = progress_of([ana]).right + progress_of([twin]).right
    replays = [reverse("reports:replay", args=[lesson.round(one).pk]) for one in (ana, twin)]

    merge(ana.pk, twin.pk, lesson.now)

    assert figures(lesson.session, ana) == before
    assert before[2] == 2
    after = class_report(school_class)
    assert [line.name for line in after.children] == ["Ana Ruiz", "Ben Okafor"]
    assert after.children[0].accuracy == whole.children[0].accuracy + whole.children[1].accuracy
    assert after.children[1].accuracy == whole.children[2].accuracy
    assert progress_of([ana]).right == right
    for address in (f"/sessions/{lesson.pk}/report/?show=all", f"/sessions/{lesson.pk}/", *replays):
        page = signed_in(teacher).get(address, follow=True)
        assert page.status_code == 200
        assert "Anna" not in page.text


@pytest.mark.parametrize("game", ["arithmetic", "snap"])
def test_a_table_with_both_at_it_plays_on(signed_in, teacher, school_class, ana, twin, ben, game):
    lesson = Classroom(school_class, [twin, ana, ben], game=game)
    merge(ana.pk, twin.pk, lesson.now)
    assert lesson.state(ben).players[0].away
    assert lesson.screen(ana)
    assert lesson.screen(ben)
    assert signed_in(teacher).get(f"/sessions/{lesson.pk}/").status_code == 200
    lesson.next_round(ana, ben)
    assert lesson.seats(ben) == [[], [ana], [ben]]


def test_a_table_that_had_only_the_duplicate_is_closed(school_class, ana, twin):
    lesson = Classroom(school_class, [ana], [twin])
    deserted = lesson.table(twin)
    merge(ana.pk, twin.pk, lesson.now)
    deserted.refresh_from_db()
    assert deserted.finished_at
    assert not lesson.table(ana).finished_at


def test_the_child_takes_over_the_duplicates_game(school_class, ana, twin, ben):
    lesson = Classroom(school_class, [twin, ben])
    table = lesson.table(twin)
    merge(ana.pk, twin.pk, lesson.now)
    assert lesson.arrive(ana) == table
    assert lesson.seats(ben)[0] == [ana]


def test_both_in_one_team(school_class, ana, twin, ben):
    lesson = Classroom(school_class, grouping="arrival", play_as="teams")
    lesson.arrive(ana, twin)
    lesson.arrive(ben)
    merge(ana.pk, twin.pk, lesson.now)
    assert lesson.seats(ben)[:2] == [[ana], [ben]]
    lesson.next_round(ana, ben)
    assert lesson.round(ana).number == 2


def test_a_move_of_work_can_still_be_undone(teacher, school_class, ana, twin, ben):
    lesson = Classroom(school_class, [ben], rounds=1)
    lesson.play_round(ben)
    made = ben.attempts.count()
    moved = amendments.move(lesson.pk, ben, twin, teacher, lesson.now, seen=0)
    merge(ana.pk, twin.pk, lesson.now)
    assert ana.attempts.count() == made > 0
    amendments.undo(lesson.pk, moved.pk, teacher, lesson.now)
    assert (ana.attempts.count(), ben.attempts.count()) == (0, made)


def test_settings_that_both_had(school_class, ana, twin, ben):
    own = {ana: {"level": 2}, twin: {"level": 3}}
    session = assign(school_class, "arithmetic", own_options=own)
    for number, child in enumerate((ana, twin), start=1):
        session.placements.create(student=child, table_number=number)
        child.tutorial_offers.create(tutorial="snap")
        child.sign_on_links.create(issuer="https://id.example", subject=str(number))
    twin.tutorial_offers.create(tutorial="arithmetic")
    twin.sign_on_links.create(issuer="https://other.example", subject="9")
    User.objects.filter(pk=twin.pk).update(email="ana@school.example", language="es", speech=True)

    kept = merge(ana.pk, twin.pk, timezone.now())

    assert session.assignees.get().options == {"level": 2}
    assert session.placements.get().table_number == 1
    assert kept.tutorial_offers.count() == 2
    assert sorted(kept.sign_on_links.values_list("subject", flat=True)) == ["1", "9"]
    kept.refresh_from_db()
    assert (kept.email, kept.language, kept.speech) == ("ana@school.example", "es", True)


def test_pairs_kept_apart(school_class, ana, ben, twin):
    cy = factories.make_student(school_class, "Cy Last")
    for first, second in ((ana, twin), (ben, twin), (twin, cy), (ana, cy)):
        school_class.kept_apart.create(first=first, second=second)
    merge(ana.pk, twin.pk, timezone.now())
    pairs = sorted(KeepApart.objects.values_list("first", "second"))
    assert pairs == [(ana.pk, ben.pk), (ana.pk, cy.pk)]


def test_extra_sums_carry_on(school_class, ana, twin):
    session, now = assign(school_class, "snap"), timezone.now()
    own = sheet.current([ana], session, now)
    sheet.current([twin], session, now)
    merge(ana.pk, twin.pk, now)
    assert sheet.current([ana], session, now) == own
    session.extra_sums.update(closed_at=now)
    assert sheet.current([ana], session, now).number == 2


@pytest.mark.parametrize(
    ("own", "other", "joined"),
    [
        ([(5, None)], [(2, None)], [(2, None)]),
        ([(1, 4)], [(3, None)], [(1, None)]),
        ([(1, 2)], [(5, None)], [(1, 2), (5, None)]),
        ([(1, 3), (6, None)], [(3, 7)], [(1, None)]),
        ([(1, None)], [(2, 3), (5, None)], [(1, None)]),
    ],
)
def test_stays_in_one_class_are_joined(school_class, ana, twin, own, other, joined):
    def days(months):
        return tuple(month and date(2020, month, 1) for month in months)

    Enrolment.objects.filter(user__in=[ana, twin]).delete()
    for child, stays in ((ana, own), (twin, other)):
        for starts_on, ends_on in map(days, stays):
            child.enrolments.create(
                school_class=school_class, role="student", starts_on=starts_on, ends_on=ends_on
            )
    merge(ana.pk, twin.pk, timezone.now())
    stays = ana.enrolments.order_by("starts_on").values_list("starts_on", "ends_on")
    assert list(stays) == list(map(days, joined))


def test_a_number_goes_with_the_last_namesake(school_class):
    first, second, third = add_children(school_class, [("Sam", "Reed")] * 3).new
    merge(second.pk, first.pk, timezone.now())
    assert list(full_names(access.students_in(school_class)).values()) == [
        "Sam Reed (2)",
        "Sam Reed (3)",
    ]
    merge(second.pk, third.pk, timezone.now())
    assert list(full_names(access.students_in(school_class)).values()) == ["Sam Reed"]


def test_one_card_keeps_working(published, school_class, foxes, ana, twin, ben):
    factories.enrol(twin, foxes)
    own, shared = device_of(ana, school_class), device_of(twin, school_class)
    add_friend(shared, ben)
    pictures = pictures_for(ana)
    tokens = [badges.path_for(one, school_class).partition("#")[2] for one in (ana, twin)]

    kept = merge(ana.pk, twin.pk, timezone.now())

    assert pictures_for(kept) == pictures
    assert set(access.classes_for(kept)) == {school_class, foxes}
    assert [badges.holder_of(token) for token in tokens] == [(ana, school_class), None]
    assert (company_on(own), company_on(shared)) == ([ana], [ben])
    assert kept.known_devices.count() == 1
    assert idle.topic(twin.pk) in published


def test_only_two_children_can_be_merged(teacher, ana, twin):
    for ids in ((ana.pk, ana.pk), (ana.pk, teacher.pk), (ana.pk, 0)):
        with pytest.raises(NotDone):
            merge(*ids, timezone.now())
    assert User.objects.count() == 3
