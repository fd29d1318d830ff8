"""Free practice: a session that a child opens for themselves, against bots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from classroom.assignments.access import assignments_for
from classroom.assignments.actions import create_assignment
from classroom.assignments.models import Assignment, GameName
from classroom.assignments.presets import GENTLE_ARITHMETIC, GENTLE_SNAP
from classroom.people.access import classes_for, current_enrolments
from classroom.people.models import SchoolClass, User
from classroom.play import flow
from games.arithmetic.hands import LEVELS
from games.snap.decks import DECKS

ROUNDS = 2  # so that partners have one each
TABLE_SIZE = 2


@dataclass(frozen=True)
class Choice:
    game: GameName
    options: Mapping[str, Any]

    def matches(self, assignment: Assignment) -> bool:
        return assignment.game == self.game and self.options.items() <= assignment.options.items()


CHOICES = {
    **{f"level-{n}": Choice(GameName.ARITHMETIC, GENTLE_ARITHMETIC | {"level": n}) for n in LEVELS},
    **{deck: Choice(GameName.SNAP, GENTLE_SNAP | {"deck": deck}) for deck in DECKS},
}


class NotInAClass(Exception):
    pass


def unfinished(student: User) -> QuerySet[Assignment]:
    own = assignments_for(student).filter(practice_for=student, ended_at=None)
    return own.exclude(tables__finished_at__isnull=False)


@transaction.atomic
def open_practice(company: Sequence[User], choice: Choice, now: datetime) -> Assignment:
    """The first child's unfinished practice if it is this one, or else a new one in its place."""
    # The lock makes the second half of a double tap find what the first made.
    student = User.objects.select_for_update(no_key=True).get(pk=company[0].pk)
    current = unfinished(student).first()
    if current and choice.matches(current):
        return current
    school_class = _class_for(company)
    for earlier in student.practices.filter(ended_at=None):
        flow.end_session(earlier.pk, now)
    return create_assignment(
        school_class,
        student,
        game=choice.game,
        options=choice.options,
        rounds=max(ROUNDS, len(company)),
        table_size=TABLE_SIZE,
        practice_for=student,
        now=now,
    )


def _class_for(company: Sequence[User]) -> SchoolClass:
    """Of the first child's classes, the one with most of their friends, who can then be seated."""
    theirs = Q(enrolments__in=current_enrolments().filter(user__in=company))
    classes = classes_for(company[0]).annotate(here=Count("enrolments", filter=theirs))
    if school_class := classes.order_by("-here", "-pk").first():
        return school_class
    raise NotInAClass
