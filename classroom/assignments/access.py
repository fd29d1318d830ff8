from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from classroom.assignments.models import Assignment
from classroom.people.access import classes_for
from classroom.people.models import User


def assignments_for(user: User) -> QuerySet[Assignment]:
    """Their classes' sessions, and a child's own free practice."""
    in_classes = Assignment.objects.filter(school_class__in=classes_for(user))
    return in_classes.filter(Q(practice_for=None) | Q(practice_for=user))


def get_assignment(user: User, assignment_id: int) -> Assignment:
    found = assignments_for(user).select_related("school_class__school")
    return get_object_or_404(found, pk=assignment_id)
