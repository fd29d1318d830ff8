"""Plays simulated children through a session, by the same calls that real screens make."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from classroom.assignments.models import Assignment, PlayAs
from classroom.operations.demo.child import SimulatedChild
from classroom.people.models import User
from classroom.play import flow, presence, referee, seating, timing
from classroom.play.models import Round
from games.chance import Dice
from games.engine import Move, Wait

BETWEEN_ARRIVALS = timedelta(seconds=4)
BETWEEN_ROUNDS = timedelta(seconds=15)
# A child this near to tapping doesn't notice that the target has gone, and so is too late.
REACTION = timedelta(seconds=3)


@dataclass(frozen=True)
class _Intention:
    wait: Wait
    move: Move
    at: datetime


def play(
    assignment: Assignment,
    children: Mapping[User, SimulatedChild],
    *,
    bell: datetime,
    called_away: User | None = None,
) -> None:
    """The children come in order, and play until they finish or the bell goes.

    Partners come in twos, and one member moves for a team. `called_away` leaves at the start
    of the last round.
    """
    now = assignment.created_at
    students = list(children)
    at_a_device = 2 if assignment.play_as == PlayAs.PARTNERS else 1
    for first in range(0, len(students), at_a_device):
        now += BETWEEN_ARRIVALS
        seating.arrive(students[first : first + at_a_device], assignment.pk, now)
    seating.start_waiting(assignment.pk, now)

    for table in assignment.tables.order_by("number"):
        for number in range(1, assignment.rounds + 1):
            round_ = table.rounds.get(number=number)
            if called_away and number == assignment.rounds:
                presence.leave([called_away], "", round_.started_at)
            if not _play_round(round_, children, bell):
                break


def _play_round(round_: Round, children: Mapping[User, SimulatedChild], bell: datetime) -> bool:
    """False if the bell went first."""
    seated = {
        seat.number: student
        for seat in round_.seats.prefetch_related("students")
        for student in seat.students.all()
    }
    intentions: dict[int, _Intention] = {}
    now = round_.started_at
    while True:
        round_ = Round.objects.get(pk=round_.pk)
        game, state = round_.load()
        if state.over:
            break
        waits = {wait.seat: wait for wait in game.rules.waits(state) if not wait.bot}
        intentions = {
            seat: meant
            for seat, meant in intentions.items()
            if seat in waits and (meant.wait == waits[seat] or meant.at <= now + REACTION)
        }
        for seat in waits.keys() - intentions.keys():
            child, view = children[seated[seat]], game.rules.view(state, seat)
            dice = Dice(round_.seed).apart(f"child/{seat}/{round_.move_count}")
            at = timing.moment(round_, waits[seat].since + child.pace(view, dice))
            intentions[seat] = _Intention(waits[seat], child.choose(view, dice), max(at, now))

        first = min(intentions.values(), key=lambda meant: meant.at, default=None)
        due = timing.deadline(game, state)
        # The referee must be woken on time, or it takes the table for one that nobody is at.
        if due is not None and (first is None or timing.moment(round_, due) <= first.at):
            first, now = None, timing.moment(round_, due)
        else:
            assert first is not None
            now = first.at
        if now >= bell:
            return False
        if first is None:
            referee.wake(round_.pk, now)
        else:
            del intentions[first.wait.seat]
            referee.submit([seated[first.wait.seat]], round_.pk, first.move, now)

    if now + BETWEEN_ROUNDS >= bell:
        return False
    for seat in timing.present(state):
        flow.mark_ready([seated[seat]], round_.pk)
    flow.tend(round_.table_id, now + BETWEEN_ROUNDS)
    return True
