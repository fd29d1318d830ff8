"""How far each child has got, where there are no shared tables to watch."""

from collections.abc import Container
from dataclasses import dataclass

from django.db.models import Count, Max

from classroom.assignments.models import Assignment
from classroom.hosting.roll import Roll


@dataclass(frozen=True)
class Progress:
    id: int
    name: str
    done: int  # the round reached, or entries on the score pad
    is_struggling: bool
    has_finished: bool = False
    pad_entries: int = 0  # beside rounds on screen


def own_progress(assignment: Assignment, roll: Roll, struggling: Container[int]) -> list[Progress]:
    numbered = assignment.tables.annotate(reached=Max("rounds__number", default=0))
    tables = {table.pk: table for table in numbered}
    table_of = {one.student_id: tables.get(one.table_id or 0) for one in roll.arrivals}
    entries, rows = _entries(assignment), []
    for pk in roll.everyone:
        table = table_of.get(pk)
        # Closing a session stops its tables too, and those children didn't finish.
        closed_at = assignment.ended_at
        finished = bool(
            table and table.finished_at and not (closed_at and table.finished_at >= closed_at)
        )
        reached = table.reached if table else 0
        rows.append(
            Progress(pk, roll.names[pk], reached, pk in struggling, finished, entries.get(pk, 0))
        )
    return rows


def pad_progress(assignment: Assignment, roll: Roll, struggling: Container[int]) -> list[Progress]:
    entries = _entries(assignment)
    return [
        Progress(pk, roll.names[pk], entries.get(pk, 0), pk in struggling) for pk in roll.everyone
    ]


def _entries(assignment: Assignment) -> dict[int, int]:
    counted = assignment.pad_entries.filter(voided_at=None).values("student")
    return dict(counted.annotate(entries=Count("pk")).values_list("student", "entries"))
