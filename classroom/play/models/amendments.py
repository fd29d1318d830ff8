"""What a teacher has changed in a session's record, with all that is needed to undo it."""

from django.db import models

from classroom.assignments.models import Assignment
from classroom.people.models import User
from classroom.play.models.facts import Attempt
from classroom.play.models.pad import PadEntry
from classroom.play.models.rounds import Round, Seat


class Amendment(models.Model):
    class Kind(models.TextChoices):
        VOID = "void"
        MOVE = "move"
        SWAP = "swap"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="amendments")
    kind = models.CharField(max_length=10, choices=Kind)
    # With neither of these, it covers all of a child's work in the session.
    round = models.ForeignKey(Round, models.CASCADE, null=True, blank=True, related_name="+")
    pad_entry = models.ForeignKey(PadEntry, models.CASCADE, null=True, blank=True, related_name="+")
    # Whose name the work was under, and who really did it. A void has neither.
    named = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    really = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    made_at = models.DateTimeField()
    undone_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    undone_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Amendment {self.pk}: {self.kind}"


class Transfer(models.Model):
    """A piece of work that changed hands: a seat, a pad entry, or with neither the extra sums."""

    amendment = models.ForeignKey(Amendment, models.CASCADE, related_name="transfers")
    giver = models.ForeignKey(User, models.CASCADE, related_name="+")
    receiver = models.ForeignKey(User, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="transfers")
    pad_entry = models.ForeignKey(PadEntry, models.CASCADE, null=True, blank=True, related_name="+")
    attempts = models.ManyToManyField(Attempt, related_name="transfers")
    receiver_was_seated = models.BooleanField(default=False)  # as a partner or teammate

    def __str__(self) -> str:
        return f"From student {self.giver_id} to {self.receiver_id}"
