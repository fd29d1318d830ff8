"""Each child is asked once about each tutorial."""

from collections.abc import Sequence

from django.utils import timezone

from classroom.assignments.models import Assignment, Way
from classroom.people.models import User
from classroom.play.models import TutorialOffer
from classroom.play.tutorials.catalog import Tutorial, tutorial_for


def is_due(company: Sequence[User], assignment: Assignment) -> bool:
    """Never once one of them has a seat, where a table would be kept waiting."""
    if assignment.way == Way.CARDS or not assignment.is_open(timezone.now()):
        return False
    if assignment.arrivals.filter(student__in=company).exists():
        return False
    name = tutorial_for(assignment, company).name
    return TutorialOffer.objects.filter(student__in=company, tutorial=name).count() < len(company)


def note_answered(company: Sequence[User], tutorial: Tutorial) -> None:
    offers = [TutorialOffer(student=student, tutorial=tutorial.name) for student in company]
    TutorialOffer.objects.bulk_create(offers, ignore_conflicts=True)
