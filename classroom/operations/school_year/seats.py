"""Lets tables go on without a child who won't be coming back to them."""

from datetime import datetime

from django.db.models import QuerySet

from classroom.play import flow, presence, seating
from classroom.play.models import Arrival, Seat


def step_away(arrivals: QuerySet[Arrival], now: datetime) -> None:
    """As when a teacher marks them away. Call in a transaction."""
    playing = arrivals.filter(assignment__ended_at=None, table__finished_at=None)
    for assignment_id in sorted(set(playing.values_list("assignment", flat=True))):
        seating.lock(assignment_id)
    table_ids = set(playing.exclude(seat_number=None).values_list("table", flat=True))
    playing.update(has_left=True)
    for table_id in table_ids:
        presence.tell_referee(table_id, now)


def give_up(arrival: Arrival, now: datetime) -> None:
    """Delete it, and close a table that then has nobody. The caller holds the session's lock."""
    table = arrival.table
    arrival.delete()
    if table is None or table.finished_at:
        return
    staying = table.arrivals.seated()
    unscored = Seat.objects.filter(round__table=table, round__ended_at=None, score=None)
    unscored.exclude(party__in=staying.values("party")).update(party=None)
    if staying.exists():
        presence.tell_referee(table.pk, now)
    elif table.starts_at:
        table.delete()
    else:
        flow.finish(table, now)
