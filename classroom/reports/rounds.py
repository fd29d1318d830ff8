"""Everything that was stored about a session's rounds, by seat."""

from dataclasses import dataclass

from django.db.models import Prefetch

from classroom.assignments.models import Assignment, GameName
from classroom.play.models import Attempt, Equation, LoggedMove, MissedChance, Round, Score, Seat
from classroom.reports.answers import Answer
from games.arithmetic.hands import LayDown


@dataclass(frozen=True)
class SeatRecord:
    """What one seat did in one round. Its rows are prefetched."""

    seat: Seat
    was_away: bool

    @property
    def round(self) -> Round:
        return self.seat.round

    @property
    def score(self) -> Score | None:
        """None while the round is being played, or if it was ended before the lay-down."""
        return getattr(self.seat, "score", None)

    @property
    def lay_down(self) -> LayDown | None:
        score = self.score
        return LayDown.parse(score.lay_down) if score and score.lay_down else None

    def answers(self, student_id: int) -> list[Answer]:
        attempts = list(self.seat.attempts.all())
        if self.round.game == GameName.SNAP:
            # Each of a child's claims is stored as both. In a session that is still being played,
            # a claim can land between the two reads, and is then left for the next look.
            pairs = zip(attempts, self.seat.equations.all(), strict=False)
            answers = [Answer(attempt, equation.too_late) for attempt, equation in pairs]
        else:
            answers = [Answer(attempt) for attempt in attempts]
        return [answer for answer in answers if answer.attempt.student_id == student_id]


def seat_records(assignment: Assignment) -> list[SeatRecord]:
    """In order of round, then seat."""
    seats = (
        Seat.objects.filter(round__table__assignment=assignment)
        .select_related("round", "score")
        .defer("round__state")
        .prefetch_related(
            "students",
            "neighbour_checks",
            Prefetch("attempts", Attempt.objects.order_by("pk")),
            Prefetch("equations", Equation.objects.order_by("pk")),
            Prefetch("missed_chances", MissedChance.objects.order_by("pk")),
        )
        .order_by("round__number", "round__table", "number")
    )
    aways = LoggedMove.objects.filter(round__table__assignment=assignment, kind="away")
    away = set(aways.values_list("round", "seat"))
    return [SeatRecord(seat, (seat.round_id, seat.number) in away) for seat in seats]
