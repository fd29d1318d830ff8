from collections.abc import Iterable
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classroom import broadcast
from classroom.people import access, idle
from classroom.people.actions.schools import ensure_current_year
from classroom.people.models import (
    Enrolment,
    Role,
    School,
    SchoolClass,
    SchoolYear,
    User,
    new_class_code,
)
from classroom.people.names import tidy


@transaction.atomic
def create_class(
    school: School,
    name: str,
    *,
    teachers: Iterable[User] = (),
    grade: str = "",
    year: SchoolYear | None = None,
) -> SchoolClass:
    school_class = SchoolClass.objects.create(
        school=school,
        year=year or ensure_current_year(school),
        name=tidy(name),
        grade=tidy(grade),
        code=_unused_code(),
    )
    for teacher in teachers:
        enrol(school_class, teacher)
    return school_class


@transaction.atomic
def change_code(school_class: SchoolClass, *, old_code: str) -> str:
    """Returns the code now in use. A second request to replace the same one changes nothing."""
    if SchoolClass.objects.filter(pk=school_class.pk, code=old_code).update(code=_unused_code()):
        school_class.asks.all().delete()
    school_class.refresh_from_db(fields=["code"])
    return school_class.code


def _unused_code() -> str:
    code = new_class_code()
    while SchoolClass.objects.filter(code=code).exists():
        code = new_class_code()
    return code


def rename_class(school_class: SchoolClass, name: str, grade: str) -> None:
    school_class.name, school_class.grade = tidy(name), tidy(grade)
    school_class.save(update_fields=["name", "grade"])


@transaction.atomic
def add_teacher(school_class: SchoolClass, teacher: User) -> None:
    lock_class(school_class)
    enrol(school_class, teacher)


@transaction.atomic
def remove_teacher(school_class: SchoolClass, teacher: User) -> None:
    lock_class(school_class)
    if not access.teachers_of(school_class).exclude(pk=teacher.pk).exists():
        raise ValidationError(_("A class needs a teacher. Add another one first."))
    end_enrolment(school_class, teacher)
    broadcast.publish(idle.topic(teacher.pk))


def lock_class(school_class: SchoolClass) -> None:
    """Make changes to who is in the class take turns, until the transaction ends."""
    SchoolClass.objects.select_for_update(no_key=True).get(pk=school_class.pk)


def enrol(school_class: SchoolClass, user: User, starts_on: date | None = None) -> None:
    if access.enrolments_in(school_class).filter(user=user).exists():
        return
    # An open enrolment that isn't current is one that starts later: bring it forward.
    Enrolment.objects.update_or_create(
        user=user,
        school_class=school_class,
        ends_on=None,
        defaults={
            "role": Role.STUDENT if user.is_student else Role.TEACHER,
            "starts_on": starts_on or school_class.school.today(),
        },
    )


def end_enrolment(school_class: SchoolClass, user: User) -> bool:
    """False if they had already left."""
    current = access.enrolments_in(school_class).filter(user=user)
    return current.update(ends_on=school_class.school.today()) > 0
