"""Rounds played with real cards."""

from django.db import models

from classroom.assignments.models import Assignment
from classroom.people.models import User


class PadEntry(models.Model):
    """One child's round, as entered on the score pad."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="pad_entries")
    student = models.ForeignKey(User, models.CASCADE, related_name="pad_entries")
    entered_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    typed_up = models.BooleanField(default=False)  # by a teacher, from the child's paper
    # Made with the teacher's form, so that sending the form twice makes one entry.
    form_key = models.UUIDField(null=True, blank=True, editable=False, unique=True)
    in_team = models.BooleanField(default=False)
    rules_version = models.PositiveSmallIntegerField(default=1)
    options = models.JSONField(default=dict)  # the child's own, when the round began
    state = models.JSONField(null=True, blank=True)  # the engine's, for ArithmeTic
    lay_down = models.CharField(max_length=150, blank=True)  # for LayDown.parse
    points = models.IntegerField(null=True, blank=True)  # as in `Score`
    created_at = models.DateTimeField()
    # Until then, the child may not have been told which of their answers are right.
    finished_at = models.DateTimeField(null=True, blank=True)
    voided_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Score pad entry {self.pk}"
