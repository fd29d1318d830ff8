from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from classroom.assignments.models import Assignee, Assignment
from classroom.people.access import classes_for, refuse_if_archived
from classroom.people.models import User


def assignments_for(user: User, *, or_archived: bool = False) -> QuerySet[Assignment]:
    """Their classes' sessions. A child has those meant for them that have opened, and practice."""
    in_classes = Assignment.objects.filter(
        school_class__in=classes_for(user, or_archived=or_archived)
    )
    if not user.is_student:
        return in_classes.filter(practice_for=None)
    chosen_for = Assignee.objects.filter(student=user).values("assignment")
    return in_classes.filter(
        Q(practice_for=None) | Q(practice_for=user),
        Q(whole_class=True) | Q(pk__in=chosen_for),
        opens_at__lte=timezone.now(),
    )


def get_assignment(user: User, assignment_id: int, *, or_archived: bool = False) -> Assignment:
    found = assignments_for(user, or_archived=True).select_related("school_class__school")
    assignment = get_object_or_404(found, pk=assignment_id)
    if not or_archived:
        refuse_if_archived(assignment.school_class)
    return assignment
