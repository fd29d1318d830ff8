"""One session, child by child."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from classroom.assignments.models import Assignment
from classroom.people.names import full_names, sort_key
from classroom.play.attempts import counted
from classroom.reports import checks
from classroom.reports.answers import Answer
from classroom.reports.attendance import expected_or_present
from classroom.reports.rounds import SeatRecord, seat_records
from classroom.reports.tables import TableReport, table_reports
from scoring.accuracy import Accuracy


@dataclass(frozen=True)
class ChildInSession:
    id: int
    name: str
    came: bool
    first_tries: list[Answer]
    records: list[SeatRecord]

    @property
    def accuracy(self) -> Accuracy:
        return Accuracy.of(answer.attempt.correct for answer in self.first_tries)

    @property
    def wrong_answers(self) -> list[Answer]:
        return [answer for answer in self.first_tries if not answer.attempt.correct]

    @property
    def rounds(self) -> list[tuple[SeatRecord, list[Answer]]]:
        return [(record, record.answers(self.id)) for record in self.records]

    @property
    def checking(self) -> checks.Checking:
        return checks.tally(
            check for record in self._counted for check in record.seat.neighbour_checks.all()
        )

    @property
    def points_missed(self) -> int | None:
        """None if the child chose no lay-down."""
        scores = [record.score for record in self._counted if record.score]
        missed = [score.points_missed for score in scores if score.points_missed is not None]
        return sum(missed) if missed else None

    @property
    def missed_chances(self) -> int:
        return sum(len(record.seat.missed_chances.all()) for record in self._counted)

    @property
    def _counted(self) -> list[SeatRecord]:
        return [record for record in self.records if not record.round.voided_at]


@dataclass(frozen=True)
class SessionReport:
    children: list[ChildInSession]
    tables: list[TableReport]

    @property
    def present(self) -> list[ChildInSession]:
        return [child for child in self.children if child.came]

    @property
    def players(self) -> list[ChildInSession]:
        return [child for child in self.children if child.records]

    @property
    def accuracy(self) -> Accuracy:
        return sum((child.accuracy for child in self.children), Accuracy())

    @cached_property
    def has_percentages(self) -> bool:
        return any(child.accuracy.enough for child in self.children)

    @property
    def has_checks(self) -> bool:
        return any(child.checking.checks for child in self.children)


def session_report(assignment: Assignment) -> SessionReport:
    # Seats first: a child who arrives during these reads is then sure to be among the names.
    records = seat_records(assignment)
    came = set(assignment.arrivals.values_list("student", flat=True))
    names = full_names(expected_or_present(assignment))
    records_of = defaultdict(list)
    for record in records:
        for student in record.seat.students.all():
            records_of[student.pk].append(record)
    first_tries = defaultdict(list)
    for attempt in counted().filter(seat__round__table__assignment=assignment).order_by("pk"):
        first_tries[attempt.student_id].append(Answer(attempt))
    children = [
        ChildInSession(pk, name, pk in came, first_tries[pk], records_of[pk])
        for pk, name in sorted(names.items(), key=lambda pair: sort_key(pair[1]))
    ]
    return SessionReport(children, table_reports(assignment, records, names))
