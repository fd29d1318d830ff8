from django.db import models

from classroom.assignments.models import Assignment
from classroom.people.models import User


class SubstituteLink(models.Model):
    """Lets its holder run one session, on one of the school's days. Withdrawing deletes it."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="substitute_links")
    token_digest = models.CharField(max_length=64, unique=True)
    day = models.DateField()
    made_by = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Substitute's link for {self.day}"
