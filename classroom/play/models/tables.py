"""Where children are in a session."""

from django.db import models
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.people.models import User


class Table(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    options = models.JSONField()  # the session's, or those of the children who have their own
    is_solo = models.BooleanField(default=False)  # nobody else is seated here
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


class ArrivalQuerySet(models.QuerySet["Arrival"]):
    def seated(self) -> "ArrivalQuerySet":
        return self.exclude(seat_number=None)


class Arrival(models.Model):
    """A child has come to a session.

    With no table they are in the lobby, and with no seat they wait for their table's next deal.
    Teammates and partners are one party, which has one seat and keeps its total when it moves.
    """

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="arrivals")
    student = models.ForeignKey(User, models.CASCADE, related_name="arrivals")
    party = models.PositiveIntegerField()
    table = models.ForeignKey(Table, models.CASCADE, null=True, blank=True, related_name="arrivals")
    seat_number = models.PositiveSmallIntegerField(null=True, blank=True)
    has_left = models.BooleanField(default=False)  # signed out or marked away, and not yet back
    sign_in = models.CharField(max_length=64, blank=True)  # a digest of the one last played from
    arrived_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)  # when their screen was last heard from

    objects = ArrivalQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="one_arrival_per_child"),
            models.CheckConstraint(
                condition=models.Q(table__isnull=False) | models.Q(seat_number=None),
                name="a_seat_is_at_a_table",
            ),
        ]

    def __str__(self) -> str:
        return f"Student {self.student_id} at table {self.table_id}"


class Placement(models.Model):
    """Where the teacher wants a child, who may not have come yet."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="placements")
    student = models.ForeignKey(User, models.CASCADE, related_name="+")
    table_number = models.PositiveIntegerField()
    team = models.PositiveSmallIntegerField(null=True, blank=True)  # within that table

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="placed_once"),
        ]

    def __str__(self) -> str:
        return f"Student {self.student_id} for table {self.table_number}"
