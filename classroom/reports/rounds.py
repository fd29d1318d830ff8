"""Everything that was stored about a session's rounds, by seat."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Prefetch

from classroom.assignments.models import Assignment, GameName
from classroom.play import transfers
from classroom.play.models import (
    Arrival,
    Attempt,
    Equation,
    LoggedMove,
    MissedChance,
    Round,
    Score,
    Seat,
)
from classroom.play.standing import Side
from classroom.reports.answers import Answer
from classroom.reports.sides import sides_of
from games.arithmetic.hands import LayDown


@dataclass(frozen=True)
class SeatRecord:
    """What one seat did in one round. Its rows are prefetched."""

    seat: Seat
    was_away: bool
    side: Side
    carried: int  # by that side, from the earlier rounds that still count

    @property
    def round(self) -> Round:
        return self.seat.round

    @property
    def score(self) -> Score | None:
        """None while the round is being played, or if it was ended before the lay-down."""
        return getattr(self.seat, "score", None)

    @property
    def counted_score(self) -> Score | None:
        return None if self.round.voided_at else self.score

    @property
    def total(self) -> int:
        return self.carried + (self.counted_score.points if self.counted_score else 0)

    @cached_property
    def student_ids(self) -> frozenset[int]:
        return frozenset(student.pk for student in self.seat.students.all())

    @property
    def lay_down(self) -> LayDown | None:
        score = self.score
        return LayDown.parse(score.lay_down) if score and score.lay_down else None

    @cached_property
    def player_ids(self) -> set[int]:
        """Whose own round it was. A partner who stood in shares the seat, so go by the answers."""
        answered = {one.student_id for one in self.seat.attempts.all() if not one.in_team}
        if answered or self.seat.is_team:
            return answered
        return set(self.student_ids)

    @property
    def is_shared(self) -> bool:
        """Lay-downs, discards and checks are stored by seat, so these are no one child's."""
        return self.seat.is_team or len(self.player_ids) > 1

    def answers(self, student_id: int | None) -> list[Answer]:
        """That child's own, or with None the team's."""
        attempts = list(self.seat.attempts.all())
        if self.round.game == GameName.SNAP:
            # Each of a child's claims is stored as both. In a session that is still being played,
            # a claim can land between the two reads, and is then left for the next look.
            pairs = zip(attempts, self.seat.equations.all(), strict=False)
            answers = [Answer(attempt, equation.too_late) for attempt, equation in pairs]
        else:
            answers = [Answer(attempt) for attempt in attempts]
        return [answer for answer in answers if _owner(answer.attempt) == student_id]


def _owner(attempt: Attempt) -> int | None:
    return None if attempt.in_team else attempt.student_id


def seat_records(assignment: Assignment, arrivals: Sequence[Arrival]) -> list[SeatRecord]:
    """In the order that they were dealt."""
    seats = list(
        Seat.objects.filter(round__table__assignment=assignment)
        .select_related("round__table", "score")
        .defer("round__state")
        .prefetch_related(
            "students",
            "neighbour_checks",
            Prefetch("attempts", Attempt.objects.order_by("pk")),
            Prefetch("equations", Equation.objects.order_by("pk")),
            Prefetch("missed_chances", MissedChance.objects.order_by("pk")),
        )
        .order_by("round", "number")
    )
    aways = LoggedMove.objects.filter(round__table__assignment=assignment, kind="away")
    away = set(aways.values_list("round", "seat"))
    moved = transfers.in_force().filter(amendment__assignment=assignment)
    sides = sides_of(seats, arrivals, set(moved.values_list("seat", flat=True)))
    records, totals = [], Counter[Side]()
    for seat in seats:
        side = sides[seat.pk]
        records.append(SeatRecord(seat, (seat.round_id, seat.number) in away, side, totals[side]))
        totals[side] = records[-1].total
    return records
