"""Each child is asked once about each tutorial, and is known to be learning while they take it."""

from collections.abc import Sequence
from datetime import datetime

from django.utils import timezone

from classroom.assignments.models import Assignment, Way
from classroom.people.models import User
from classroom.play.attendance import DROPPED_AFTER, RECORD_EVERY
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


def note_learning(
    company: Sequence[User], tutorial: Tutorial, assignment: Assignment, now: datetime
) -> None:
    theirs = TutorialOffer.objects.filter(student__in=company, tutorial=tutorial.name)
    due = theirs.exclude(assignment=assignment, seen_at__gt=now - RECORD_EVERY)
    due.update(assignment=assignment, seen_at=now)


def learning(assignment: Assignment, now: datetime) -> set[int]:
    """The ids of the children who have the session's tutorial on their screens."""
    lately = assignment.tutorial_offers.filter(seen_at__gt=now - DROPPED_AFTER)
    return set(lately.values_list("student", flat=True))
