"""Turns the engine's moves and facts into rows, and back again."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, assert_never

from django.db.models import Model

from classroom.play import models
from classroom.play.attempts import source_of
from classroom.play.models import LoggedMove, Round, Seat
from games import catalog, facts
from games.engine import Actor, Entrant, Move, Setup, Strength


def store_moves(round_: Round, moves: Sequence[Move]) -> None:
    LoggedMove.objects.bulk_create(
        LoggedMove(
            round=round_,
            number=number,
            kind=move.kind,
            seat=move.seat,
            data=dict(move.data),
            at=move.at,
            by=move.by.value,
            browser_id=move.id,
        )
        for number, move in enumerate(moves, start=round_.move_count + 1)
    )


def store_facts(
    round_: Round, yielded: Sequence[facts.Fact], student_id: int | None, now: datetime
) -> None:
    """`student_id` made the move, and so owns any attempt."""
    if yielded:
        seats = {seat.number: seat for seat in round_.seats.all()}
        for fact in yielded:
            _row(fact, seats[fact.seat], student_id, now).save()


def replay(round_: Round) -> Any:
    """The state that the round's set-up and moves lead to."""
    game, state = as_dealt(round_)
    for move in logged_moves(round_):
        state, _ = game.rules.apply(state, move)
    return state


def as_dealt(round_: Round) -> tuple[catalog.Game, Any]:
    game = catalog.find(round_.game, round_.rules_version)
    seats = tuple(
        Entrant(Strength(seat.bot) if seat.bot else None, seat.carried)
        for seat in round_.seats.order_by("number")
    )
    setup = Setup(game.options(round_.options), seats, round_.seed, round_.number)
    return game, game.rules.start(setup)


def logged_moves(round_: Round) -> list[Move]:
    return [
        Move(row.kind, row.seat, row.data, row.at, Actor(row.by), row.browser_id)
        for row in round_.moves.order_by("number")
    ]


def _row(fact: facts.Fact, seat: Seat, student_id: int | None, now: datetime) -> Model:
    match fact:
        case facts.Attempt():
            assert student_id is not None
            assignment = seat.round.table.assignment
            return models.Attempt(
                student_id=student_id,
                school_class_id=assignment.school_class_id,
                assignment=assignment,
                seat=seat,
                step=fact.step,
                sum=str(fact.sum),
                said=fact.said,
                correct=fact.correct,
                first_try=fact.first_try,
                in_team=seat.is_team,
                source=source_of(assignment),
                took_ms=fact.took_ms,
                made_at=now,
            )
        case facts.Equation():
            return models.Equation(
                seat=seat,
                sum=str(fact.sum),
                target=fact.target,
                correct=fact.correct,
                first_try=fact.first_try,
                too_late=fact.too_late,
            )
        case facts.NeighbourCheck():
            return models.NeighbourCheck(
                seat=seat, claimed=fact.claimed, true_score=fact.true_score, said=fact.said
            )
        case facts.MissedChance():
            return models.MissedChance(seat=seat, hand=list(fact.hand), target=fact.target)
        case facts.Score():
            return models.Score(
                seat=seat,
                points=fact.points,
                total=fact.total,
                won=fact.won,
                lay_down=fact.lay_down,
                points_missed=fact.points_missed,
            )
        case _:
            assert_never(fact)
