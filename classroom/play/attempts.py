"""Which attempts count. Every report starts from here."""

from django.db.models import QuerySet

from classroom.assignments.models import Assignment, Way
from classroom.play.models import Attempt, Source


def not_voided() -> QuerySet[Attempt]:
    """All but those that a teacher has voided."""
    return Attempt.objects.filter(seat__round__voided_at=None, pad_entry__voided_at=None)


def counted() -> QuerySet[Attempt]:
    """Children's own first tries, outside voided rounds. Bots leave no attempts to exclude."""
    return not_voided().filter(first_try=True, in_team=False)


def source_of(assignment: Assignment) -> Source:
    """Of what is played on screen."""
    if assignment.practice_for_id:
        return Source.PRACTICE
    return Source.HOME if assignment.way == Way.OWN else Source.CLASS
