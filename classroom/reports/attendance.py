"""Who was expected at a session, and who came."""

from django.db.models import Q, QuerySet

from classroom.assignments.models import Assignment
from classroom.people.models import Role, User
from classroom.people.names import full_names
from classroom.play import transfers
from classroom.play.models import Arrival, Attempt, PadEntry, Seat


def expected_or_present(assignment: Assignment) -> QuerySet[User]:
    """Those it was for while it was open, by the school's dates, and anyone else who took part."""
    school = assignment.school_class.school
    first_day = assignment.opens_at.astimezone(school.zone).date()
    closing = assignment.ended_at or assignment.due_at
    last_day = closing.astimezone(school.zone).date() if closing else school.today()
    enrolled = assignment.school_class.enrolments.filter(
        Q(ends_on=None) | Q(ends_on__gt=first_day),
        starts_on__lte=max(first_day, last_day),
        role=Role.STUDENT,
        user__is_active=True,
    )
    if not assignment.whole_class:
        enrolled = enrolled.filter(user__in=assignment.assignees.values("student"))
    seats = Seat.objects.filter(round__table__assignment=assignment)
    return User.objects.filter(
        Q(pk__in=enrolled.values("user"))
        | Q(pk__in=assignment.arrivals.values("student"))
        | Q(pk__in=seats.values("students"))
        | Q(pk__in=assignment.pad_entries.values("student"))
        | Q(pk__in=assignment.attempts.values("student"))
    )


def names_in(assignment: Assignment) -> dict[int, str]:
    return full_names(expected_or_present(assignment))


def who_came(sessions: QuerySet[Assignment]) -> set[tuple[int, int]]:
    """Pairs of session and child. A name that was only borrowed has an arrival, but didn't come."""
    arrivals = Arrival.objects.filter(assignment__in=sessions)
    moved = transfers.in_force().filter(amendment__assignment__in=sessions)
    seats = Seat.objects.filter(round__table__assignment__in=sessions, bot="")
    entries = PadEntry.objects.filter(assignment__in=sessions, voided_at=None)
    extra_sums = Attempt.objects.filter(assignment__in=sessions, seat=None, pad_entry=None)

    came = set(arrivals.values_list("assignment", "student"))
    came -= set(moved.values_list("amendment__assignment", "giver"))
    return came.union(
        seats.values_list("round__table__assignment", "students").distinct(),
        entries.values_list("assignment", "student").distinct(),
        extra_sums.values_list("assignment", "student").distinct(),
    )
