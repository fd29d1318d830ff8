"""What one child, or one team, did in a session."""

from dataclasses import dataclass, field

from classroom.reports import checks
from classroom.reports.answers import Answer
from classroom.reports.pad import PadRecord
from classroom.reports.rounds import SeatRecord
from scoring.accuracy import Accuracy


@dataclass(frozen=True)
class Work:
    student_id: int | None  # None for a team
    name: str
    first_tries: list[Answer]
    records: list[SeatRecord]
    pad_records: list[PadRecord] = field(default_factory=list)
    extra_sums: list[Answer] = field(default_factory=list)

    @property
    def has_work(self) -> bool:
        return bool(self.records or self.pad_records or self.extra_sums)

    @property
    def pad_total(self) -> int:
        return sum(record.points for record in self.pad_records)

    @property
    def is_team(self) -> bool:
        return self.student_id is None

    @property
    def anchor(self) -> str:
        return f"team-{self.records[0].seat.pk}" if self.is_team else f"child-{self.student_id}"

    @property
    def accuracy(self) -> Accuracy:
        return Accuracy.of(answer.attempt.correct for answer in self.first_tries)

    @property
    def wrong_answers(self) -> list[Answer]:
        return [answer for answer in self.first_tries if not answer.attempt.correct]

    @property
    def rounds(self) -> list[tuple[SeatRecord, list[Answer]]]:
        return [(record, record.answers(self.student_id)) for record in self.records]

    @property
    def checking(self) -> checks.Checking:
        return checks.tally(
            check for record in self._counted for check in record.seat.neighbour_checks.all()
        )

    @property
    def points_missed(self) -> int | None:
        """None if they chose no lay-down."""
        scores = [record.score for record in self._counted if record.score]
        on_pad = [one for one in self.pad_records if not (one.entry.voided_at or one.entry.in_team)]
        each = [*(score.points_missed for score in scores), *(one.points_missed for one in on_pad)]
        missed = [points for points in each if points is not None]
        return sum(missed) if missed else None

    @property
    def missed_chances(self) -> int:
        return sum(len(record.seat.missed_chances.all()) for record in self._counted)

    @property
    def _counted(self) -> list[SeatRecord]:
        played = [record for record in self.records if not record.round.voided_at]
        return [record for record in played if self.is_team or not record.is_shared]
