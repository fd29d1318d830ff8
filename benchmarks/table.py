"""A table of simulated children, played through the engine by the referee's clock."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from classroom.operations.demo.child import SimulatedChild
from classroom.operations.demo.lesson import BETWEEN_ROUNDS, REACTION
from classroom.play import timing
from classroom.play.flow import READING_TIME
from games.catalog import Game
from games.chance import Dice
from games.engine import Actor, Entrant, Move, Refused, Setup, Wait
from games.facts import Attempt, Fact, Score


@dataclass(frozen=True)
class _Intention:
    wait: Wait
    move: Move


def first_tries(
    game: Game,
    options: Mapping[str, Any],
    rounds: int,
    children: Sequence[SimulatedChild],
    *,
    lesson_ms: int,
    seed: str,
) -> list[list[Attempt]]:
    """By seat, from the first deal until the last round ends or the lesson does."""
    tries: list[list[Attempt]] = [[] for _ in children]
    entrants = [Entrant() for _ in children]
    left_ms = lesson_ms
    for number in range(1, rounds + 1):
        setup = Setup(game.options(options), tuple(entrants), f"{seed}/{number}", number)
        for state, facts in _play_round(game, game.rules.start(setup), children):
            if state.now > left_ms:
                return tries
            for fact in facts:
                if isinstance(fact, Attempt) and fact.first_try:
                    tries[fact.seat].append(fact)
                elif isinstance(fact, Score):
                    entrants[fact.seat] = Entrant(total=fact.total)
        left_ms -= state.now + reading_ms(children)
    return tries


def reading_ms(children: Sequence[SimulatedChild]) -> int:
    """The next deal waits for the slowest to read the result, but only for so long."""
    slowest = max(child.time_percent for child in children)
    return min(BETWEEN_ROUNDS * slowest / 100, READING_TIME) // timing.MILLISECOND


def _play_round(
    game: Game, state: Any, children: Sequence[SimulatedChild]
) -> Iterator[tuple[Any, tuple[Fact, ...]]]:
    """After each move. A child whom the referee gives up on stays away until the next round."""
    intentions: dict[int, _Intention] = {}
    moves = 0
    while not state.over:
        waits = {wait.seat: wait for wait in game.rules.waits(state) if not wait.bot}
        about_to_tap = state.now + REACTION // timing.MILLISECOND
        intentions = {
            seat: meant
            for seat, meant in intentions.items()
            if seat in waits and (meant.wait == waits[seat] or meant.move.at <= about_to_tap)
        }
        for seat in sorted(waits.keys() - intentions.keys()):
            child, view = children[seat], game.rules.view(state, seat)
            dice = Dice(state.seed).apart(f"child/{seat}/{moves}")
            at = max(waits[seat].since + child.pace(view, dice), state.now)
            move = replace(child.choose(view, dice), seat=seat, at=at)
            intentions[seat] = _Intention(waits[seat], move)

        first = min(intentions.values(), key=lambda meant: meant.move.at, default=None)
        due = timing.deadline(game, state)
        if first and (due is None or first.move.at < due):
            move = intentions.pop(first.wait.seat).move
        else:
            assert due is not None
            overdue = timing.overdue_move(game, state, due)
            assert overdue is not None
            move = overdue
        moves += 1
        try:
            state, facts = game.rules.apply(state, move)
        except Refused:
            if move.by != Actor.PLAYER:
                raise
            continue  # a time limit ended their turn as they tapped
        yield state, facts
