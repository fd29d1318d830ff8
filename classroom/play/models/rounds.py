"""A round, its seats and its moves."""

from typing import Any

from django.db import models

from classroom.assignments.models import STRENGTHS
from classroom.people.models import User
from classroom.play.models.tables import Table
from games import catalog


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
    paused = models.BooleanField(default=False)  # the clock stands at `clock_ms`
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
    # Whose total it counts toward: none for a bot, or if its children left before it was scored.
    party = models.PositiveIntegerField(null=True, blank=True)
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
