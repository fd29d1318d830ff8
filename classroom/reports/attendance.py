"""Who was expected at a session."""

from django.db.models import Q, QuerySet

from classroom.assignments.models import Assignment
from classroom.people.models import Role, User
from classroom.people.names import full_names


def expected_or_present(assignment: Assignment) -> QuerySet[User]:
    """Those who came, and those in the class while it was open, by the school's own dates."""
    school = assignment.school_class.school
    first_day = assignment.created_at.astimezone(school.zone).date()
    ended_at = assignment.ended_at
    last_day = ended_at.astimezone(school.zone).date() if ended_at else school.today()
    enrolled = assignment.school_class.enrolments.filter(
        Q(ends_on=None) | Q(ends_on__gt=first_day),
        starts_on__lte=last_day,
        role=Role.STUDENT,
        user__is_active=True,
    )
    return User.objects.filter(
        Q(pk__in=enrolled.values("user")) | Q(pk__in=assignment.arrivals.values("student"))
    )


def names_in(assignment: Assignment) -> dict[int, str]:
    return full_names(expected_or_present(assignment))
