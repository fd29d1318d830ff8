"""Ending a year's classes and making the next year's, all or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from classroom.operations.school_year import archiving, members, years
from classroom.operations.school_year.grades import next_grade
from classroom.operations.school_year.refusals import NotDone
from classroom.people.actions.classes import create_class, lock_class
from classroom.people.models import Enrolment, Role, School, SchoolClass, SchoolYear, User

LONGEST_GRADE = 16


class Fate(models.TextChoices):
    UP = "up", _("Moves up together")
    UP_AND_INTAKE = "up_and_intake", _("Moves up, and is kept empty for a new intake")
    INTAKE = "intake", _("Is kept empty for a new intake")
    END = "end", _("Ends")
    CARRY_ON = "carry_on", _("Carries on as it is")


@dataclass(frozen=True)
class ClassPlan:
    school_class: SchoolClass
    fate: Fate
    # Of the class that its children move up to.
    name: str = ""
    grade: str = ""
    teachers: Sequence[User] = ()

    @property
    def moves_up(self) -> bool:
        return self.fate in (Fate.UP, Fate.UP_AND_INTAKE)

    @property
    def takes_intake(self) -> bool:
        return self.fate in (Fate.INTAKE, Fate.UP_AND_INTAKE)

    @property
    def is_archived(self) -> bool:
        return self.fate != Fate.CARRY_ON


class AlreadyDone(NotDone):
    def __init__(self) -> None:
        super().__init__(
            _("Nothing more was changed: a class has already been rolled over or archived.")
        )


@transaction.atomic
def roll_over(
    school: School, new_year: years.NewYear, plans: Sequence[ClassPlan], now: datetime
) -> list[SchoolClass]:
    """Takes effect at once, so that the new classes can be got ready. Returns them."""
    School.objects.select_for_update(no_key=True).get(pk=school.pk)
    old = sorted((plan.school_class for plan in plans), key=lambda each: each.pk)
    for school_class in old:
        lock_class(school_class)
        unchanged = school.classes.filter(archived_at=None, year=school_class.year_id)
        if not unchanged.filter(pk=school_class.pk).exists():
            raise AlreadyDone
    year = years.record(school, new_year, old)

    made = []
    # Found first, since a child who has joined a new class no longer counts as left behind.
    children_of = {each: list(members.at_year_end(each, Role.STUDENT)) for each in old}
    grades: dict[int, str] = {}
    for plan in plans:
        school_class = plan.school_class
        if plan.moves_up:
            children = children_of[school_class]
            made.append(_open(year, plan.name, plan.grade, plan.teachers, children))
            grades |= {child.pk: _grade_of(child, plan) for child in children}
        if plan.takes_intake:
            teachers = list(members.at_year_end(school_class, Role.TEACHER))
            made.append(_open(year, school_class.name, school_class.grade, teachers, []))
    # Set last, so that a child in two classes goes up one grade.
    User.objects.bulk_update([User(pk=pk, grade=grade) for pk, grade in grades.items()], ["grade"])
    for plan in plans:
        if plan.is_archived:
            archiving.archive(plan.school_class, now)
    carrying_on = [plan.school_class.pk for plan in plans if not plan.is_archived]
    school.classes.filter(pk__in=carrying_on).update(year=year)
    return made


def _open(
    year: SchoolYear, name: str, grade: str, teachers: Sequence[User], children: Sequence[User]
) -> SchoolClass:
    school_class = create_class(year.school, name, teachers=teachers, grade=grade, year=year)
    today = year.school.today()
    Enrolment.objects.bulk_create(
        Enrolment(user=child, school_class=school_class, role=Role.STUDENT, starts_on=today)
        for child in children
    )
    return school_class


def _grade_of(child: User, plan: ClassPlan) -> str:
    """A child of a mixed class has a grade of their own."""
    if plan.grade and child.grade in ("", plan.school_class.grade):
        return plan.grade
    grade = next_grade(child.grade)
    return grade if len(grade) <= LONGEST_GRADE else child.grade
