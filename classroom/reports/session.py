"""One session, child by child and team by team."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from classroom.assignments import audience
from classroom.assignments.describe import options_label
from classroom.assignments.models import Assignment
from classroom.people.names import sort_key
from classroom.play.attempts import counted
from classroom.play.names import joined
from classroom.play.sums.sheet import STEP as EXTRA_SUM
from classroom.reports.amending.log import LogLine, amendment_log
from classroom.reports.answers import Answer
from classroom.reports.attendance import names_in, who_came
from classroom.reports.origins import Origins, origins_by
from classroom.reports.pad import pad_records
from classroom.reports.rounds import SeatRecord, seat_records
from classroom.reports.tables import TableReport, table_reports
from classroom.reports.work import Work
from scoring.accuracy import Accuracy

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class ChildInSession(Work):
    came: bool
    played_in_team: bool
    origins: Origins
    own_options: str  # their level or deck, if that isn't the session's


@dataclass(frozen=True)
class SessionReport:
    children: list[ChildInSession]
    teams: list[Work]
    tables: list[TableReport]
    amendments: list[LogLine]

    @property
    def present(self) -> list[ChildInSession]:
        return [child for child in self.children if child.came]

    @property
    def players(self) -> list[Work]:
        return [*self.teams, *(child for child in self.children if child.has_work)]

    @property
    def seated(self) -> list[Work]:
        return [player for player in self.players if player.records]

    @property
    def strategists(self) -> list[Work]:
        """The score pad knows an ArithmeTic hand, but not what was discarded in Snap It Up."""
        return [one for one in self.players if one.records or one.points_missed is not None]

    @property
    def on_score_pad(self) -> list[ChildInSession]:
        return [child for child in self.children if child.pad_records]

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
    # Names last: a child who arrives during these reads is then sure to be among them.
    arrivals = list(assignment.arrivals.order_by("pk"))
    records = seat_records(assignment, arrivals)
    came = {pk for _, pk in who_came(Assignment.objects.filter(pk=assignment.pk))}
    names = names_in(assignment)
    arrivals = [arrival for arrival in arrivals if arrival.student_id in came]
    return SessionReport(
        _children(assignment, records, came, names),
        _teams(records, names),
        table_reports(assignment, records, arrivals, names),
        amendment_log(assignment, names),
    )


def _children(
    assignment: Assignment, records: list[SeatRecord], came: set[int], names: Mapping[int, str]
) -> list[ChildInSession]:
    attempts = counted().filter(assignment=assignment)
    first_tries = _answers_by_child(map(Answer, attempts.order_by("pk")))
    extra = assignment.attempts.filter(step=EXTRA_SUM).order_by("pk")
    extra_sums = _answers_by_child(map(Answer, extra))
    origins = origins_by("student", attempts)
    records_of = _by_child(records, lambda record: record.player_ids)
    on_pad = _by_child(pad_records(assignment), lambda record: [record.entry.student_id])
    in_teams = _members([record for record in records if record.seat.is_team])
    usual = options_label(assignment.game, assignment.options)
    labels = {
        pk: options_label(assignment.game, options)
        for pk, options in audience.options_by_student(assignment, names).items()
    }
    return [
        ChildInSession(
            pk,
            name,
            first_tries[pk],
            records_of[pk],
            on_pad[pk],
            extra_sums[pk],
            came=pk in came,
            played_in_team=pk in in_teams or any(one.entry.in_team for one in on_pad[pk]),
            origins=origins.get(pk, Origins()),
            own_options="" if labels[pk] == usual else labels[pk],
        )
        for pk, name in sorted(names.items(), key=lambda pair: sort_key(pair[1]))
    ]


def _teams(records: list[SeatRecord], names: Mapping[int, str]) -> list[Work]:
    in_teams = [record for record in records if record.seat.is_team]
    # A round that a team left before it was scored has no party, but is still that team's work.
    sides = {one.student_ids: one.side for one in in_teams if one.seat.party is not None}
    by_side = defaultdict(list)
    for record in in_teams:
        left = record.seat.party is None
        by_side[sides.get(record.student_ids, record.side) if left else record.side].append(record)
    teams = []
    for played in by_side.values():
        name = joined(sorted((names[pk] for pk in _members(played)), key=sort_key))
        answers = [a for one in played if not one.round.voided_at for a in one.answers(None)]
        teams.append(Work(None, name, [a for a in answers if a.attempt.first_try], played))
    return sorted(teams, key=lambda team: sort_key(team.name))


def _members(records: list[SeatRecord]) -> set[int]:
    return {pk for record in records for pk in record.student_ids}


def _answers_by_child(answers: Iterable[Answer]) -> defaultdict[int, list[Answer]]:
    return _by_child(answers, lambda answer: [answer.attempt.student_id])


def _by_child(
    items: Iterable[T], owners: Callable[[T], Iterable[int]]
) -> defaultdict[int, list[T]]:
    by_child = defaultdict(list)
    for item in items:
        for pk in owners(item):
            by_child[pk].append(item)
    return by_child
