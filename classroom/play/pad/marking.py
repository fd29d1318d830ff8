"""A child's entries as their teacher sees them."""

from dataclasses import dataclass

from django.db.models import Prefetch

from classroom.assignments.models import Assignment
from classroom.people.models import User
from classroom.play.models import Attempt, PadEntry
from classroom.play.pad import arithmetic
from games.arithmetic.desk import SEAT
from games.arithmetic.hands import LayDown
from games.arithmetic.working import working_of
from games.sums import Sum


@dataclass(frozen=True)
class Line:
    step: str
    sum: Sum
    attempt: Attempt | None  # None for a step left blank


@dataclass(frozen=True)
class Marked:
    entry: PadEntry
    number: int | None  # a voided round has none
    laid: LayDown | None
    lines: list[Line]


def marked_rounds(assignment: Assignment, student: User) -> list[Marked]:
    """Newest first."""
    in_order = Prefetch("attempts", Attempt.objects.order_by("pk"))
    found = assignment.pad_entries.filter(student=student).select_related("entered_by")
    rounds, count = [], 0
    for entry in found.prefetch_related(in_order).order_by("pk"):
        count += entry.voided_at is None
        laid = LayDown.parse(entry.lay_down) if entry.lay_down else None
        rounds.append(Marked(entry, None if entry.voided_at else count, laid, _lines(entry)))
    return rounds[::-1]


def _lines(entry: PadEntry) -> list[Line]:
    given = [Line(one.step, Sum.parse(one.sum), one) for one in entry.attempts.all()]
    if not (entry.typed_up and entry.state):
        return given
    state = arithmetic.state_of(entry)
    written = {(line.step, line.sum): line for line in given}
    asked = (each.question for each in working_of(state.players[SEAT], state.options).answers)
    return [written.get((one.step, one.sum), Line(one.step, one.sum, None)) for one in asked]
