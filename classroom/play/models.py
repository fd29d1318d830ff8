from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom.assignments.models import STRENGTHS, Assignment
from classroom.people.models import SchoolClass, User
from games import catalog


class Table(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    # While children are still gathering: when it stops waiting for more.
    starts_at = models.DateTimeField(null=True, blank=True, db_index=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "number"], name="one_table_per_number"),
        ]

    def __str__(self) -> str:
        return f"Table {self.number}"

    @property
    def topic(self) -> str:
        return table_topic(self.pk)


def table_topic(table_id: int) -> str:
    return f"table:{table_id}"


class Arrival(models.Model):
    """A child has come to a session. Teammates and partners share a seat's number."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="arrivals")
    student = models.ForeignKey(User, models.CASCADE, related_name="arrivals")
    table = models.ForeignKey(Table, models.CASCADE, related_name="arrivals")
    seat_number = models.PositiveSmallIntegerField()
    has_left = models.BooleanField(default=False)  # signed out, and not yet come back
    sign_in = models.CharField(max_length=64, blank=True)  # a digest of the one last played from
    arrived_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="one_arrival_per_child"),
        ]

    def __str__(self) -> str:
        return f"Student {self.student_id} at table {self.table_id}"


class Round(models.Model):
    """Only `referee` writes to this. `state` is a cache of replaying the moves."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    game = models.CharField(max_length=20)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField()
    seed = models.CharField(max_length=64)
    state = models.JSONField()
    version = models.PositiveIntegerField(default=0)  # rises with every write
    move_count = models.PositiveIntegerField(default=0)
    # The round's clock read `clock_ms` at the moment `clock_at`.
    clock_ms = models.PositiveBigIntegerField(default=0)
    clock_at = models.DateTimeField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)
    voided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_round_per_number"),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def load(self) -> tuple[catalog.Game, Any]:
        game = catalog.find(self.game, self.rules_version)
        return game, game.load(self.state)


class Seat(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    students = models.ManyToManyField(User, related_name="seats")  # who played this round
    is_team = models.BooleanField(default=False)
    bot = models.CharField(max_length=10, choices=STRENGTHS, blank=True)
    carried = models.IntegerField(null=True, blank=True)
    ready = models.BooleanField(default=False)  # has seen the result, and wants to go on

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_seat_per_number"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class LoggedMove(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    data = models.JSONField()
    at = models.PositiveBigIntegerField()
    by = models.CharField(max_length=10)
    browser_id = models.CharField(max_length=40, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_move_per_number"),
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.kind}"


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
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="attempts")
    step = models.CharField(max_length=20)
    sum = models.CharField(max_length=120)  # for Sum.parse
    said = models.BigIntegerField()
    correct = models.BooleanField()
    first_try = models.BooleanField()
    in_team = models.BooleanField(default=False)
    source = models.CharField(max_length=10, choices=Source, default=Source.CLASS)
    took_ms = models.PositiveBigIntegerField()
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


class TutorialOffer(models.Model):
    """The child has been offered this tutorial, so isn't asked again."""

    student = models.ForeignKey(User, models.CASCADE, related_name="tutorial_offers")
    tutorial = models.CharField(max_length=40)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "tutorial"], name="one_offer_per_tutorial"),
        ]

    def __str__(self) -> str:
        return self.tutorial
