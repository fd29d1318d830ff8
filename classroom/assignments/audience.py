"""Whom a session is for, and with which options."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from classroom.assignments.models import Assignment
from classroom.people.access import students_in
from classroom.people.models import SchoolClass, User
from games.snap.decks import DECKS

Options = dict[str, Any]


def invited(assignment: Assignment) -> QuerySet[User]:
    students = students_in(assignment.school_class)
    if assignment.whole_class:
        return students
    return students.filter(pk__in=assignment.assignees.values("student"))


def begun() -> Q:
    """Sessions that a child has come to, or has a score pad entry in."""
    same = Assignment.objects.filter(pk=OuterRef("pk"))
    come, entered = same.filter(arrivals__isnull=False), same.filter(pad_entries__isnull=False)
    return Q(Exists(come) | Exists(entered))


def has_begun(assignment: Assignment) -> bool:
    return Assignment.objects.filter(begun(), pk=assignment.pk).exists()


def options_by_student(assignment: Assignment, student_ids: Collection[int]) -> dict[int, Options]:
    own = assignment.assignees.filter(student__in=student_ids)
    changes = dict(own.values_list("student", "options"))
    return {pk: assignment.options | changes.get(pk, {}) for pk in student_ids}


def shared_options(assignment: Assignment, student_ids: Collection[int]) -> Options:
    """What these children play with at one table."""
    return gentlest(options_by_student(assignment, student_ids).values())


def options_at_device(assignment: Assignment, company: Sequence[User]) -> Options:
    """What the first of these children will play with. A friend who isn't invited has no say."""
    first, *friends = (student.pk for student in company)
    if friends:
        friends = list(invited(assignment).filter(pk__in=friends).values_list("pk", flat=True))
    return shared_options(assignment, [first, *friends])


def gentlest(choices: Iterable[Options]) -> Options:
    """A game that is too easy for one child does less harm than one too hard for another."""
    decks = ["", *DECKS]
    return min(choices, key=lambda each: (each.get("level", 0), decks.index(each.get("deck", ""))))


def kept_apart(school_class: SchoolClass) -> set[frozenset[int]]:
    return set(map(frozenset, school_class.kept_apart.values_list("first", "second")))
