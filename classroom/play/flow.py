"""Takes a table from round to round, to its end."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction

from classroom import broadcast
from classroom.people.models import User
from classroom.play import referee, seating, sharing, timing
from classroom.play.models import Arrival, Round, Seat, Table, table_topic
from classroom.play.referee import Sitting
from games.catalog import Game
from games.engine import Actor, Entrant, Refused, Strength

# Once one child wants to go on, the others have until this long after the round to read its result.
READING_TIME = timedelta(seconds=90)


def latest_round(table_id: int) -> Round | None:
    return Round.objects.filter(table_id=table_id).order_by("number").last()


def next_due(
    table: Table, round_: Round, game: Game, state: Any, seats: Sequence[Seat], deserted: set[int]
) -> datetime | None:
    """When `tend` will next have something to do at a table that has started."""
    if table.finished_at:
        return None
    if round_.ended_at is None:
        due = timing.deadline(game, state)
        return None if due is None else timing.moment(round_, due)
    ready = {seat.number for seat in seats if seat.ready} - deserted
    all_ready = ready and ready >= timing.present(state) - deserted
    if round_.number >= table.assignment.rounds or all_ready:
        return round_.ended_at
    return round_.ended_at + READING_TIME if ready else None


def tend(table_id: int, now: datetime) -> None:
    """Do whatever is due at the table. Safe to call at any time, from any process."""
    table = Table.objects.get(pk=table_id)
    if table.starts_at:
        seating.start_waiting(table.assignment_id, now, only_if_due=True)
    elif (round_ := latest_round(table_id)) and not table.finished_at:
        if round_.ended_at is None:
            referee.wake(round_.pk, now)
        else:
            _go_on(table_id, table.assignment_id, now)


def mark_ready(company: Sequence[User], round_id: int) -> None:
    """They have read the round's result. Raises `Refused` if they have none yet."""
    seat, mover_id = sharing.seat_and_mover(company, round_id)
    game, state = seat.round.load()
    if not game.rules.has_finished(state, seat.number):
        raise Refused("not_now")
    Arrival.objects.filter(table=seat.round.table_id, student=mover_id).update(has_left=False)
    Seat.objects.filter(pk=seat.pk).update(ready=True)
    broadcast.publish(table_topic(seat.round.table_id))


@transaction.atomic
def end_session(assignment_id: int, now: datetime) -> None:
    """Stop every table where it is. All that was played is kept."""
    assignment = seating.lock(assignment_id)
    if assignment.ended_at:
        return
    assignment.ended_at = now
    assignment.save(update_fields=["ended_at"])
    for table in assignment.tables.filter(finished_at=None):
        if round_ := latest_round(table.pk):
            with suppress(Refused):  # it is already over
                referee.direct(round_.pk, "end_now", now)
        _finish(table, now)


@transaction.atomic
def _go_on(table_id: int, assignment_id: int, now: datetime) -> None:
    # Read again under the lock: another process may just have done this.
    table = seating.lock(assignment_id).tables.get(pk=table_id)
    round_ = table.rounds.latest("number")
    game, state = round_.load()
    seats = list(round_.seats.select_related("score"))
    deserted = sharing.deserted_seats(table.arrivals.all())
    due = next_due(table, round_, game, state, seats, deserted)
    if round_.ended_at is None or due is None or due > now:
        return
    if round_.number >= table.assignment.rounds:
        _finish(table, now)
        return
    players = sharing.players_by_seat(table)
    # A child who neither moved all round nor asked for another has gone without signing out.
    moved = set(round_.moves.filter(by=Actor.PLAYER).values_list("seat", flat=True))
    staying = (timing.present(state) & moved | {s.number for s in seats if s.ready}) - deserted
    sittings = [
        Sitting(
            Entrant(
                Strength(seat.bot) if seat.bot else None,
                seat.score.total if hasattr(seat, "score") else seat.carried,
            ),
            players.get(seat.number, ()),
            away=not seat.bot and seat.number not in staying,
        )
        for seat in sorted(seats, key=lambda seat: seat.number)
    ]
    referee.deal(table, round_.number + 1, sittings, now)


def _finish(table: Table, now: datetime) -> None:
    table.starts_at, table.finished_at = None, now
    table.save(update_fields=["starts_at", "finished_at"])
    broadcast.publish(table.topic)
