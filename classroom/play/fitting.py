"""Whether children can join a table, and which suits them best."""

from collections.abc import Collection
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import Max

from classroom.assignments import audience
from classroom.assignments.models import Assignment
from classroom.play.attendance import is_here
from classroom.play.models import Table
from games import catalog

# Longer than a table waits for one child, so by then nobody there is playing.
STILL_AFTER = timedelta(minutes=4)


class Obstacle(StrEnum):
    NO_MORE_ROUNDS = "no_more_rounds"
    FULL = "full"
    SOLO = "solo"
    OTHER_OPTIONS = "other_options"
    KEPT_APART = "kept_apart"


# A teacher may overrule the others.
IMPOSSIBLE = {Obstacle.NO_MORE_ROUNDS, Obstacle.FULL}


class Fit:
    """Some children who share a seat, and the session's unfinished tables, read once."""

    def __init__(self, assignment: Assignment, student_ids: Collection[int]) -> None:
        self.assignment, self.student_ids = assignment, student_ids
        self.options = audience.shared_options(assignment, student_ids)
        self.apart = audience.kept_apart(assignment.school_class)
        unfinished = assignment.tables.filter(finished_at=None).order_by("number")
        numbered = unfinished.annotate(
            round_number=Max("rounds__number", default=0), moved_at=Max("rounds__clock_at")
        )
        self.tables = list(numbered.prefetch_related("arrivals"))
        self._round_numbers = {table.pk: table.round_number for table in self.tables}
        self._moved_at = {table.pk: table.moved_at for table in self.tables}

    def obstacles(self, table: Table, *, sharing_a_seat: bool = False) -> list[Obstacle]:
        """Gravest first."""
        others = [one for one in table.arrivals.all() if one.student_id not in self.student_ids]
        pairs = {frozenset((one.student_id, pk)) for one in others for pk in self.student_ids}
        seats_taken = len({one.party for one in others})
        found = {
            Obstacle.NO_MORE_ROUNDS: not (sharing_a_seat or self._will_deal(table)),
            Obstacle.FULL: not sharing_a_seat
            and seats_taken >= catalog.find(self.assignment.game).seats[-1],
            Obstacle.SOLO: table.is_solo,
            Obstacle.OTHER_OPTIONS: table.options != self.options,
            Obstacle.KEPT_APART: bool(pairs & self.apart),
        }
        return [obstacle for obstacle, applies in found.items() if applies]

    def gathering(self) -> list[Table]:
        return [table for table in self.tables if table.starts_at and not self.obstacles(table)]

    def in_play(self, now: datetime) -> list[Table]:
        """Those with a seat at their next round and a child to play with, the emptiest first."""
        lively = [
            table
            for table in self.tables
            if not (table.starts_at or self.obstacles(table)) and self.is_lively(table, now)
        ]
        return sorted(
            lively,
            key=lambda table: (
                len({one.party for one in table.arrivals.all()}),
                self._round_numbers[table.pk],
            ),
        )

    def is_lively(self, table: Table, now: datetime) -> bool:
        """Whether a child is playing there, and so its next round is worth waiting for."""
        moved_at = self._moved_at.get(table.pk)
        is_still = moved_at is None or (self.assignment.paused_at or now) - moved_at > STILL_AFTER
        seated = (one for one in table.arrivals.all() if one.seat_number is not None)
        return not is_still and any(is_here(one, now) for one in seated)

    def _will_deal(self, table: Table) -> bool:
        played = self._round_numbers.get(table.pk)
        return played is not None and not (played and self.assignment.is_last_round(played))
