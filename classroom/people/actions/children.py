from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from classroom.people import access, throttle
from classroom.people.actions.classes import end_enrolment, enrol, lock_class
from classroom.people.actions.sign_ins import end_sign_ins
from classroom.people.models import Role, SchoolClass, User, new_salt
from classroom.people.names import namesake_numbers, tidy
from classroom.people.pictures import pictures_for

LARGEST_CLASS = 200


@dataclass
class Added:
    """What became of each name in a list."""

    new: list[User] = field(default_factory=list)
    put_back: list[User] = field(default_factory=list)
    already_here: list[User] = field(default_factory=list)


@transaction.atomic
def add_children(
    school_class: SchoolClass, names: Iterable[tuple[str, str]], *, starts_on: date | None = None
) -> Added:
    """See that the class has a child for each (given, family) name. Repeating it adds nobody.

    A name listed twice is two children. A child who had left comes back, with their history.
    """
    lock_class(school_class)
    present = list(access.students_in(school_class))
    unmatched = _by_name([*present, *access.former_students_of(school_class)])
    added = Added()
    for given_name, family_name in names:
        student = _new_student(school_class, given_name, family_name)
        if namesakes := unmatched[student.full_name.casefold()]:
            student = namesakes.pop(0)
            (added.already_here if student in present else added.put_back).append(student)
        else:
            student.save()
            added.new.append(student)
    _admit(school_class, added.new + added.put_back, starts_on)
    return added


@transaction.atomic
def add_existing_children(school_class: SchoolClass, students: Iterable[User]) -> None:
    lock_class(school_class)
    _admit(school_class, students)


@transaction.atomic
def take_out(school_class: SchoolClass, student: User) -> None:
    """Their results stay. They are signed out, which takes them from any table."""
    if end_enrolment(school_class, student):
        end_sign_ins(student)


@transaction.atomic
def rename_child(student: User, given_name: str, family_name: str) -> None:
    old_name = student.full_name
    student.given_name, student.family_name = tidy(given_name), tidy(family_name)
    if student.full_name.casefold() != old_name.casefold():
        student.namesake_number = None
    student.save(update_fields=["given_name", "family_name", "namesake_number"])
    for school_class in SchoolClass.objects.filter(enrolments__user=student).distinct():
        _number_namesakes(school_class)


@transaction.atomic
def reset_pictures(student: User) -> None:
    """And the badge, since a card that shows one shows the other."""
    old_pictures = pictures_for(student)
    while pictures_for(student) == old_pictures:
        student.picture_salt = new_salt()
    student.save(update_fields=["picture_salt"])
    throttle.unlock(student)
    revoke_badge(student)


@transaction.atomic
def revoke_badge(student: User) -> None:
    student.badge_salt = new_salt()
    student.save(update_fields=["badge_salt"])
    # Whoever had the old card must not keep a device with its own allowance of tries.
    student.known_devices.all().delete()
    end_sign_ins(student)


def _new_student(school_class: SchoolClass, given_name: str, family_name: str) -> User:
    return User(
        role=Role.STUDENT,
        district_id=school_class.school.district_id,
        school=school_class.school,
        given_name=tidy(given_name),
        family_name=tidy(family_name),
        grade=school_class.grade,
        password=make_password(None),
    )


def _admit(
    school_class: SchoolClass, students: Iterable[User], starts_on: date | None = None
) -> None:
    for student in students:
        enrol(school_class, student, starts_on)
    if access.students_in(school_class).count() > LARGEST_CLASS:
        raise ValidationError(
            _("A class can have up to %(most)d children, so nobody was added.")
            % {"most": LARGEST_CLASS}
        )
    _number_namesakes(school_class)


def _by_name(students: Iterable[User]) -> defaultdict[str, list[User]]:
    groups = defaultdict(list)
    for student in students:
        groups[student.full_name.casefold()].append(student)
    return groups


def _number_namesakes(school_class: SchoolClass) -> None:
    for namesakes in _by_name(access.students_ever_in(school_class)).values():
        if len(namesakes) > 1:
            for student, number in namesake_numbers(namesakes).items():
                User.objects.filter(pk=student.pk).update(namesake_number=number)
