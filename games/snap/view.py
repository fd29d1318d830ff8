"""What one seat may see of a round of Snap It Up."""

from dataclasses import dataclass

from games.engine import Event
from games.snap import claims
from games.snap.equations import solutions
from games.snap.state import Options, State
from games.sums import Sum

DISCARDS_PER_TARGET = 8
MISSES_BEFORE_HINT = 2


@dataclass(frozen=True, slots=True)
class CardView:
    id: int
    value: int | None  # None is a wild


@dataclass(frozen=True, slots=True)
class TargetView:
    id: int
    value: int


@dataclass(frozen=True, slots=True)
class SeatView:
    calls: int
    away: bool


@dataclass(frozen=True, slots=True)
class EquationView:
    sum: Sum
    target: int
    too_late: bool
    held: bool
    right: bool | None  # None until it has been checked


@dataclass(frozen=True, slots=True)
class View:
    seat: int
    options: Options
    wild_values: tuple[int, ...]
    seats: tuple[SeatView, ...]
    event: Event
    hand: tuple[CardView, ...]
    target: TargetView | None
    equations: tuple[EquationView, ...]
    outcome: str
    paused_until: int
    # After two misses: cards that can make the target, or none if it is time to discard.
    hint: tuple[CardView, ...] | None
    can_swap: bool
    ends_at: int | None
    winners: tuple[int, ...]
    finished: bool
    points: int | None


def view(state: State, seat: int) -> View:
    player, deck = state.players[seat], state.deck
    finished = state.over or player.done
    target = None if finished else state.target_of(seat)
    hand = tuple(CardView(card, deck.cards[card]) for card in player.hand)
    return View(
        seat=seat,
        options=state.options,
        wild_values=deck.wild_values,
        seats=tuple(
            SeatView(len(other.held) if number == seat else other.called, other.away)
            for number, other in enumerate(state.players)
        ),
        event=state.event,
        hand=hand,
        target=None if target is None else TargetView(target, deck.targets[target]),
        equations=tuple(
            EquationView(
                made.sum,
                deck.targets[made.target],
                made.too_late,
                held=position in player.held,
                right=state.is_right(made) if made.marked or finished else None,
            )
            for position, made in enumerate(player.claims)
        ),
        outcome=player.outcome,
        paused_until=player.paused_until,
        hint=None if target is None else _hint(state, seat, target, hand),
        can_swap=target is not None and player.discarded >= DISCARDS_PER_TARGET,
        ends_at=None if state.over else state.ends_at,
        winners=state.winners,
        finished=finished,
        points=state.points(seat) if finished else None,
    )


def _hint(
    state: State, seat: int, target: int, hand: tuple[CardView, ...]
) -> tuple[CardView, ...] | None:
    tries = claims.tries_with_hand(state, seat, target)
    if sum(made.marked and not state.is_right(made) for made in tries) < MISSES_BEFORE_HINT:
        return None
    ways = solutions(
        [card.value for card in hand],
        state.deck.targets[target],
        state.deck.wild_values,
        addition_only=state.options.addition_only,
    )
    # In the hand's order, which gives away neither the signs nor the sum.
    return next((tuple(hand[p] for p in sorted(positions)) for positions, _ in ways), ())
