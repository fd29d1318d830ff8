"""What the whole class may see: nobody's accuracy, level or deck, and never a last place."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, Q

from classroom.assignments.models import Assignment, Way
from classroom.hosting.roll import Roll
from classroom.play import attempts, standing

# Naming the winner of two children names the loser.
FEWEST_UNNAMED = 2


@dataclass(frozen=True)
class TableProgress:
    """Without names, since the slowest table would be a kind of last place."""

    number: int
    round_number: int  # 0 while it gathers
    rounds_done: int
    has_finished: bool


@dataclass(frozen=True)
class Show:
    scene: str  # the name of its template
    who_is_in: list[tuple[int, str]]
    expected: int
    sums: int  # tried, whether right or wrong
    tables: list[TableProgress]
    winners: list[str]


def show_for(assignment: Assignment, now: datetime) -> Show:
    roll, tables = Roll(assignment), _tables(assignment) if assignment.way == Way.TOGETHER else []
    sums = attempts.not_voided().filter(assignment=assignment, first_try=True).count()
    scene = _scene(assignment, tables, now)
    here = roll.came | set(assignment.pad_entries.values_list("student", flat=True))
    return Show(
        scene,
        who_is_in=[(pk, roll.names[pk]) for pk in roll.everyone if pk in here],
        expected=len(roll.everyone),
        sums=sums,
        tables=tables,
        winners=_winners(assignment, roll) if scene == "end" and tables else [],
    )


def _scene(assignment: Assignment, tables: list[TableProgress], now: datetime) -> str:
    all_finished = tables and all(table.has_finished for table in tables)
    if assignment.ended_at or assignment.is_overdue(now) or all_finished:
        return "end"
    if assignment.paused_at:
        return "paused"
    if any(table.round_number for table in tables):
        return "tables"
    return "arriving" if assignment.way == Way.TOGETHER else "effort"


def _tables(assignment: Assignment) -> list[TableProgress]:
    tables = assignment.tables.filter(pk__in=assignment.arrivals.values("table")).annotate(
        reached=Max("rounds__number", default=0),
        in_play=Count("rounds", filter=Q(rounds__ended_at=None)),
    )
    return [
        TableProgress(
            table.number,
            table.reached,
            assignment.rounds if table.finished_at else table.reached - table.in_play,
            bool(table.finished_at),
        )
        for table in tables.order_by("number")
    ]


def _winners(assignment: Assignment, roll: Roll) -> list[str]:
    """In one list by name, so that no table stands out for having none."""
    table_ids = assignment.tables.values_list("pk", flat=True)
    found: list[int] = []
    for table_id, places in standing.standings(assignment.game, table_ids).items():
        # Bots don't hide a last place, and nor do children who have moved to another table.
        seated = {one.party for one in roll.at_table(table_id)}
        children = [place for place in places if place.seat.party in seated]
        best = [place.seat.party for place in children if place.rank == 1]
        if best and len(children) - len(best) >= FEWEST_UNNAMED:
            found += [one.student_id for party in best for one in roll.party(party)]
    return [roll.names[pk] for pk in roll.by_name(found)]
