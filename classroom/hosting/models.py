from django.db import models
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.people.models import User


class SubstituteLink(models.Model):
    """Lets its holder run one session, on one of the school's days.

    A dead one is kept for a while, so that it can tell its holder why it doesn't work.
    """

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="substitute_links")
    token_digest = models.CharField(max_length=64, unique=True)
    day = models.DateField()
    made_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Substitute's link for {self.day}"


class Shuffle(models.Model):
    """What a lobby's random tables follow from, so that every screen shows the same ones."""

    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="+")
    times = models.PositiveIntegerField(default=0)
    last_arrival = models.PositiveBigIntegerField(default=0)  # the id; later ones are fitted in

    def __str__(self) -> str:
        return f"Shuffle {self.times} of session {self.assignment_id}"
