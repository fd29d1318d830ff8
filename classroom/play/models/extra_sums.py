"""Sums for a child who is waiting or has finished."""

from django.db import models

from classroom.assignments.models import Assignment
from classroom.people.models import User


class ExtraSum(models.Model):
    """A sum that a child has been dealt, and how far they are with it. Answers are `Attempt`s."""

    class Stage(models.TextChoices):
        ASKED = "asked"
        CORRECTING = "correcting"
        RIGHT = "right"
        EXPLAINED = "explained"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extra_sums")
    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()  # its place on the child's sheet, from 0
    options = models.JSONField()  # as they were at the deal
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ASKED)
    typed = models.IntegerField(null=True, blank=True)  # the last answer
    browser_id = models.CharField(max_length=40, blank=True)  # of the last move
    # The present try had been on a screen for `shown_ms` at the moment `shown_at`.
    shown_ms = models.PositiveBigIntegerField(default=0)
    shown_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True)  # when the child asked for the next

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["assignment", "student", "number"], name="one_extra_sum_per_number"
            ),
        ]

    def __str__(self) -> str:
        return f"Extra sum {self.number} for student {self.student_id}"
