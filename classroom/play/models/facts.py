"""What play leaves for the record."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import Assignment
from classroom.people.models import SchoolClass, User
from classroom.play.models.pad import PadEntry
from classroom.play.models.rounds import Seat


class Score(models.Model):
    """Points are ArithmeTic's true round score, or Snap It Up's correct equations."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="score")
    points = models.IntegerField()
    total = models.IntegerField()
    won = models.BooleanField()
    lay_down = models.CharField(max_length=150, blank=True)  # for LayDown.parse
    points_missed = models.IntegerField(null=True, blank=True)  # None: not the child's choice

    def __str__(self) -> str:
        return str(self.points)


class Source(models.TextChoices):
    CLASS = "class", _("In class")
    HOME = "home", _("At home")
    PRACTICE = "practice", _("Free practice")
    SCORE_PAD = "score_pad", _("Score pad")


class Attempt(models.Model):
    """The raw sum and answer, so that assessment can be improved and run again."""

    student = models.ForeignKey(User, models.CASCADE, related_name="attempts")
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="attempts")
    assignment = models.ForeignKey(
        Assignment, models.CASCADE, null=True, blank=True, related_name="attempts"
    )
    # With neither of these, it is an extra sum, done while waiting.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="attempts")
    pad_entry = models.ForeignKey(
        PadEntry, models.CASCADE, null=True, blank=True, related_name="attempts"
    )
    step = models.CharField(max_length=20)
    sum = models.CharField(max_length=120)  # for Sum.parse
    said = models.BigIntegerField()
    correct = models.BooleanField()
    first_try = models.BooleanField()
    in_team = models.BooleanField(default=False)
    source = models.CharField(max_length=10, choices=Source, default=Source.CLASS)
    took_ms = models.PositiveBigIntegerField(null=True, blank=True)  # None: nobody timed it
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.sum} = {self.said}"


class Equation(models.Model):
    """Every Snap It Up claim, a bot's too."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="equations")
    sum = models.CharField(max_length=120)
    target = models.IntegerField()
    correct = models.BooleanField()
    first_try = models.BooleanField()
    too_late = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.sum} = {self.target}"


class NeighbourCheck(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="neighbour_checks")
    claimed = models.BigIntegerField()
    true_score = models.IntegerField()
    said = models.BigIntegerField()  # the claim itself, if the child agreed

    def __str__(self) -> str:
        return f"{self.said} for a claim of {self.claimed}"


class MissedChance(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="missed_chances")
    hand = models.JSONField()  # numbers, and null for a wild
    target = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.target} from {self.hand}"
