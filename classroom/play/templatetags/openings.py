from django import template
from django.utils import timezone

from classroom.assignments.models import Assignment

register = template.Library()


@register.filter
def is_open(assignment: Assignment) -> bool:
    return assignment.is_open(timezone.now())
