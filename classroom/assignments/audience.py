"""Whom a session is for, and with which options."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet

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


def options_by_student(assignment: Assignment, student_ids: Collection[int]) -> dict[int, Options]:
    own = assignment.assignees.filter(student__in=student_ids)
    changes = dict(own.values_list("student", "options"))
    return {pk: assignment.options | changes.get(pk, {}) for pk in student_ids}


def shared_options(assignment: Assignment, student_ids: Collection[int]) -> Options:
    """What these children play with at one table."""
    return gentlest(options_by_student(assignment, student_ids).values())


def gentlest(choices: Iterable[Options]) -> Options:
    """A game that is too easy for one child does less harm than one too hard for another."""
    decks = ["", *DECKS]
    return min(choices, key=lambda each: (each.get("level", 0), decks.index(each.get("deck", ""))))


def kept_apart(school_class: SchoolClass) -> set[frozenset[int]]:
    return set(map(frozenset, school_class.kept_apart.values_list("first", "second")))
