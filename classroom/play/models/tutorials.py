from django.db import models

from classroom.assignments.models import Assignment
from classroom.people.models import User


class TutorialOffer(models.Model):
    """The child has been offered this tutorial, so isn't asked again."""

    student = models.ForeignKey(User, models.CASCADE, related_name="tutorial_offers")
    tutorial = models.CharField(max_length=40)
    # The session that they were last seen taking it for, so that its teacher knows where they are.
    assignment = models.ForeignKey(
        Assignment, models.SET_NULL, null=True, blank=True, related_name="tutorial_offers"
    )
    seen_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "tutorial"], name="one_offer_per_tutorial"),
        ]

    def __str__(self) -> str:
        return self.tutorial
