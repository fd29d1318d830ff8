"""Takes a table from round to round, to its end."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction

from classroom import broadcast
from classroom.people.models import User
from classroom.play import dealing, referee, seating, sharing, timing
from classroom.play.models import Arrival, Round, Seat, Table, table_topic
from games.catalog import Game
from games.engine import Actor, Refused

# Once one child wants to go on, the others have until this long after the round to read its result.
READING_TIME = timedelta(seconds=90)
# A child whose screen has gone, as when a lid is shut, isn't counting on their fingers. If the
# whole room's wifi has gone, every socket has timed out before this, and so nobody is marked away.
PATIENCE_WITH_NO_SCREEN = timedelta(seconds=75)


def latest_round(table_id: int) -> Round | None:
    return Round.objects.filter(table_id=table_id).order_by("number").last()


def next_due(
    table: Table,
    round_: Round,
    game: Game,
    state: Any,
    seats: Sequence[Seat],
    arrivals: Sequence[Arrival],
) -> datetime | None:
    """When `tend` will next have something to do at a table that has started."""
    if table.finished_at or round_.paused:
        return None
    if round_.ended_at is None:
        due = timing.deadline(game, state)
        times = [] if due is None else [timing.moment(round_, due)]
        return min([*times, *_given_up_at(round_, game, state, arrivals).values()], default=None)
    attended = sharing.attended_seats(arrivals)
    ready = {seat.number for seat in seats if seat.ready} & attended
    all_ready = ready and ready >= timing.present(state) & attended
    if table.assignment.is_last_round(round_.number) or all_ready:
        return round_.ended_at
    # The clock is set again after a pause, and so the reading time begins again.
    return round_.clock_at + READING_TIME if ready else None


def tend(table_id: int, now: datetime) -> None:
    """Do whatever is due at the table. Safe to call at any time, from any process."""
    table = Table.objects.select_related("assignment").filter(pk=table_id).first()
    if table is None or table.finished_at:
        return
    if table.assignment.is_overdue(now):
        end_session(table.assignment_id, now)
    elif table.starts_at:
        seating.start_waiting(table.assignment_id, now, only_if_due=True)
    elif round_ := latest_round(table_id):
        if round_.ended_at is None:
            referee.wake(round_.pk, now)
            _go_on_without_the_lost(table, now)
        else:
            _go_on_if_due(table_id, table.assignment_id, now)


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
def end_session(assignment_id: int, now: datetime) -> bool:
    """Stop every table where it is, keeping all that was played. False if it had ended."""
    assignment = seating.lock(assignment_id)
    if assignment.ended_at:
        return False
    assignment.ended_at, assignment.paused_at = min(now, assignment.due_at or now), None
    assignment.save(update_fields=["ended_at", "paused_at"])
    for table in assignment.tables.filter(finished_at=None):
        finish(table, now)
    return True


def finish(table: Table, now: datetime) -> None:
    """Stop the table where it is. The caller holds the session's lock."""
    if round_ := latest_round(table.pk):
        with suppress(Refused):  # it is already over
            referee.direct(round_.pk, "end_now", now)
        referee.set_paused(round_.pk, False, now)
    table.starts_at, table.finished_at = None, now
    table.save(update_fields=["starts_at", "finished_at"])
    table.arrivals.filter(seat_number=None).update(table=None)
    broadcast.publish(table.topic)


def go_on(table: Table, round_: Round, now: datetime) -> None:
    """From this round, which is over, to the next or the end. The caller holds the lock."""
    if table.assignment.is_last_round(round_.number):
        finish(table, now)
        return
    # A child who neither moved all round nor asked for another has gone without signing out.
    moved = set(round_.moves.filter(by=Actor.PLAYER).values_list("seat", flat=True))
    active = timing.present(round_.load()[1]) & moved
    idle = round_.seats.filter(ready=False, party__isnull=False).exclude(number__in=active)
    idle_parties = {seat.party for seat in idle}
    dealing.deal(table, round_.number + 1, now, idle_parties=idle_parties)


@transaction.atomic
def _go_on_if_due(table_id: int, assignment_id: int, now: datetime) -> None:
    # Read again under the lock: another process may just have done this.
    table = seating.lock(assignment_id).tables.get(pk=table_id)
    round_ = table.rounds.latest("number")
    seats, arrivals = list(round_.seats.all()), list(table.arrivals.all())
    due = next_due(table, round_, *round_.load(), seats, arrivals)
    if round_.ended_at and due and due <= now:
        go_on(table, round_, now)


def _given_up_at(
    round_: Round, game: Game, state: Any, arrivals: Sequence[Arrival]
) -> dict[int, datetime]:
    """For each seat that holds the table up: when it goes on, unless that screen is heard from."""
    moved_at = timing.moment(round_, state.now)
    return {
        wait.seat: PATIENCE_WITH_NO_SCREEN
        + max([moved_at, *(one.seen_at for one in arrivals if one.seat_number == wait.seat)])
        for wait in timing.holding_up(game, state)
    }


def _go_on_without_the_lost(table: Table, now: datetime) -> None:
    round_ = table.rounds.latest("number")
    if round_.paused:
        return
    for seat, at in _given_up_at(round_, *round_.load(), list(table.arrivals.all())).items():
        if now - at > timing.UNATTENDED_MS * timing.MILLISECOND:
            referee.discount_absence(table.pk, now)  # all the screens were gone, or the server was
        elif at <= now:
            with suppress(Refused):  # another process has just done it
                referee.direct(round_.pk, "away", now, seat=seat)
