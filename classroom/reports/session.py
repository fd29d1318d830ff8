"""One session, child by child and team by team."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from classroom.assignments.models import Assignment
from classroom.people.names import full_names, sort_key
from classroom.play.attempts import counted
from classroom.play.names import joined
from classroom.reports.answers import Answer
from classroom.reports.attendance import expected_or_present
from classroom.reports.rounds import SeatRecord, seat_records
from classroom.reports.tables import TableReport, table_reports
from classroom.reports.work import Work
from scoring.accuracy import Accuracy


@dataclass(frozen=True)
class ChildInSession(Work):
    came: bool
    played_in_team: bool


@dataclass(frozen=True)
class SessionReport:
    children: list[ChildInSession]
    teams: list[Work]
    tables: list[TableReport]

    @property
    def present(self) -> list[ChildInSession]:
        return [child for child in self.children if child.came]

    @property
    def players(self) -> list[Work]:
        return [*self.teams, *(child for child in self.children if child.records)]

    @property
    def accuracy(self) -> Accuracy:
        return sum((child.accuracy for child in self.children), Accuracy())

    @property
    def team_accuracy(self) -> Accuracy:
        return sum((team.accuracy for team in self.teams), Accuracy())

    @cached_property
    def has_percentages(self) -> bool:
        return any(child.accuracy.enough for child in self.children)

    @property
    def has_checks(self) -> bool:
        return any(player.checking.checks for player in self.players)


def session_report(assignment: Assignment) -> SessionReport:
    # Seats first: a child who arrives during these reads is then sure to be among the names.
    records = seat_records(assignment)
    arrivals = list(assignment.arrivals.order_by("pk"))
    names = full_names(expected_or_present(assignment))
    came = {arrival.student_id for arrival in arrivals}
    in_teams = _members([record for record in records if record.seat.is_team])
    records_of = defaultdict(list)
    for record in records:
        for pk in record.player_ids:
            records_of[pk].append(record)
    first_tries = defaultdict(list)
    for attempt in counted().filter(seat__round__table__assignment=assignment).order_by("pk"):
        first_tries[attempt.student_id].append(Answer(attempt))
    children = [
        ChildInSession(pk, name, first_tries[pk], records_of[pk], pk in came, pk in in_teams)
        for pk, name in sorted(names.items(), key=lambda pair: sort_key(pair[1]))
    ]
    tables = table_reports(assignment, records, arrivals, names)
    return SessionReport(children, _teams(records, names), tables)


def _teams(records: list[SeatRecord], names: Mapping[int, str]) -> list[Work]:
    by_seat = defaultdict(list)
    for record in records:
        if record.seat.is_team:
            by_seat[record.round.table_id, record.seat.number].append(record)
    teams = []
    for played in by_seat.values():
        name = joined(sorted((names[pk] for pk in _members(played)), key=sort_key))
        answers = [a for one in played if not one.round.voided_at for a in one.answers(None)]
        teams.append(Work(None, name, [a for a in answers if a.attempt.first_try], played))
    return sorted(teams, key=lambda team: sort_key(team.name))


def _members(records: list[SeatRecord]) -> set[int]:
    return {student.pk for record in records for student in record.seat.students.all()}
