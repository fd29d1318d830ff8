"""The only code that changes a round.

Each call applies whatever is overdue, then its own move, and commits the state, the moves and
their facts together. The write is checked against the round's version and tried again on a
conflict, so of two simultaneous snaps the second is judged after the first.
"""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F

from classroom import broadcast
from classroom.people.models import User
from classroom.play import records, sharing, timing
from classroom.play.models import Round, Table
from games import catalog, codec
from games.engine import Actor, Entrant, Move, Refused, Setup
from games.facts import Fact


@dataclass(frozen=True)
class Sitting:
    """Who takes a seat at the deal."""

    entrant: Entrant
    student_ids: tuple[int, ...] = ()  # several make a team
    party: int | None = None
    away: bool = False


@transaction.atomic
def deal(table: Table, number: int, sittings: Sequence[Sitting], now: datetime) -> Round:
    game = catalog.find(table.assignment.game)
    options, seed = game.options(table.options), new_seed()
    entrants = tuple(sitting.entrant for sitting in sittings)
    round_ = Round.objects.create(
        table=table,
        number=number,
        game=game.name,
        rules_version=game.version,
        options=codec.to_json(options),
        seed=seed,
        state=codec.to_json(game.rules.start(Setup(options, entrants, seed, number))),
        clock_at=now,
        paused=table.assignment.paused_at is not None,
        started_at=now,
    )
    for position, sitting in enumerate(sittings):
        seat = round_.seats.create(
            number=position,
            bot=sitting.entrant.bot or "",
            carried=sitting.entrant.total,
            party=sitting.party,
            is_team=len(sitting.student_ids) > 1,
        )
        seat.students.add(*sitting.student_ids)
        if sitting.away:
            with suppress(Refused):  # the last child's seat is kept for them
                direct(round_.pk, "away", now, seat=position)
    broadcast.publish(table.topic)
    return round_


def new_seed() -> str:
    return secrets.token_hex(16)


def submit(company: Sequence[User], round_id: int, move: Move, now: datetime) -> None:
    """Play a move for the children at one device, from their seat whatever seat it names.

    Raises `Refused`.
    """
    seat, mover_id = sharing.seat_and_mover(company, round_id)
    own = Move(move.kind, seat.number, move.data, id=move.id)

    def moves(round_: Round, state: Any) -> list[Move]:
        if own.id and round_.moves.filter(seat=own.seat, browser_id=own.id).exists():
            raise Refused("repeated")
        if round_.paused:
            raise Refused("on_hold")
        back = Move("back", own.seat, by=Actor.HOST)
        return [back, own] if state.players[own.seat].away else [own]

    _play(round_id, now, moves, mover_id)
    # A partner may be standing in for one who has left.
    if mover_id not in (student.pk for student in seat.students.all()):
        seat.students.add(mover_id)


def direct(round_id: int, kind: str, now: datetime, seat: int | None = None) -> None:
    """Play `away`, `back`, `move_on` or `end_now` as the host. Raises `Refused`."""

    def moves(round_: Round, state: Any) -> list[Move]:
        # With nobody left to keep waiting, the round can wait for the child instead.
        if kind == "away" and timing.present(state) == {seat}:
            raise Refused("not_allowed")
        return [Move(kind, seat, by=Actor.HOST)]

    _play(round_id, now, moves)


def move_on(round_id: int, seen: str, now: datetime) -> None:
    """Skip what the table waits for, if it is still at the `mark` that the host saw."""

    def moves(round_: Round, state: Any) -> list[Move]:
        if mark(round_, state, round_.moves.filter(kind="move_on").count()) != seen:
            raise Refused("moved_on")
        return [Move("move_on", by=Actor.HOST)]

    _play(round_id, now, moves)


def mark(round_: Round, state: Any, times_moved_on: int) -> str:
    """Names a point in a round, so that a second press, or a stale one, skips nothing more."""
    phase, step = catalog.find(round_.game, round_.rules_version).rules.stage(state)
    return f"{round_.pk}.{phase}.{step}.{times_moved_on}"


def set_paused(round_id: int, paused: bool, now: datetime) -> None:
    """Stop or start the round's clock, and with it bots and time limits."""
    while True:
        draft = _Draft(round_id, now)
        draft.catch_up()
        draft.paused = paused
        if draft.commit(None):
            return


def discount_absence(table_id: int, now: datetime) -> None:
    """Nobody has been at the table since its last move, so no time has passed there."""
    in_play = Round.objects.filter(table=table_id, ended_at=None)
    in_play.update(clock_at=now, version=F("version") + 1)


def wake(round_id: int, now: datetime) -> None:
    """Let bots and time limits catch up."""
    _play(round_id, now, lambda round_, state: [])


class _Draft:
    """A round as read, and the moves played on it since."""

    def __init__(self, round_id: int, now: datetime) -> None:
        round_ = Round.objects.select_related("table__assignment").get(pk=round_id)
        self.round, self.now, self.paused = round_, now, round_.paused
        self.game, self.state = round_.load()
        self.moves: list[Move] = []
        self.facts: list[Fact] = []
        self.clock_ms = timing.reading(round_, now)
        due = timing.deadline(self.game, self.state)
        # Bots mustn't win while the server is down: carry on from the last move instead.
        self.resumed = due is not None and self.clock_ms > due + timing.UNATTENDED_MS
        if self.resumed:
            self.clock_ms = round_.clock_ms

    def catch_up(self) -> None:
        if self.round.paused:
            return
        while move := timing.overdue_move(self.game, self.state, self.clock_ms):
            self.apply([move])

    def apply(self, moves: list[Move]) -> None:
        """All of them, or none."""
        state, facts = self.state, list[Fact]()
        for move in moves:
            state, yielded = self.game.rules.apply(state, move)
            facts += yielded
        self.state = state
        self.moves += moves
        self.facts += facts

    def commit(self, student_id: int | None) -> bool:
        """False if someone else wrote first."""
        round_ = self.round
        if not (self.moves or self.resumed or self.paused != round_.paused):
            return True
        with transaction.atomic():
            if not Round.objects.filter(pk=round_.pk, version=round_.version).update(
                state=codec.to_json(self.state),
                version=round_.version + 1,
                move_count=round_.move_count + len(self.moves),
                clock_ms=self.clock_ms,
                clock_at=self.now,
                paused=self.paused,
                ended_at=round_.ended_at or (self.now if self.state.over else None),
            ):
                return False
            records.store_moves(round_, self.moves)
            records.store_facts(round_, self.facts, student_id, self.now)
            broadcast.publish(round_.table.topic)
        return True


def _play(
    round_id: int,
    now: datetime,
    moves: Callable[[Round, Any], list[Move]],
    student_id: int | None = None,
) -> None:
    # Every conflict is someone else's progress, so this can't spin.
    while True:
        draft = _Draft(round_id, now)
        draft.catch_up()
        refusal = None
        try:
            draft.apply([replace(m, at=draft.clock_ms) for m in moves(draft.round, draft.state)])
        except Refused as refused:
            refusal = refused
        if draft.commit(student_id):
            if refusal:
                raise refusal
            return
