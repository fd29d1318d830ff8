"""Rounds played with real cards."""

from django.db import models

from classroom.assignments.models import Assignment
from classroom.people.models import User


class PadEntry(models.Model):
    """One child's round, as entered on the score pad."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="pad_entries")
    student = models.ForeignKey(User, models.CASCADE, related_name="pad_entries")
    entered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    lay_down = models.CharField(max_length=150, blank=True)  # for LayDown.parse
    points = models.IntegerField(null=True, blank=True)  # as in `Score`
    created_at = models.DateTimeField()
    voided_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Score pad entry {self.pk}"
