"""Claiming a target with an equation, and the check at "Up"."""

from collections import Counter
from collections.abc import Container
from dataclasses import replace
from typing import Any

from games.engine import Actor, Move, Refused, time_taken, without
from games.facts import Attempt, Equation, Fact
from games.snap import piles
from games.snap.decks import DECKS
from games.snap.equations import SIZES
from games.snap.state import CALLS, Claim, Options, State
from games.sums import Sum, Term

Outcome = tuple[State, tuple[Fact, ...]]

PAUSE_MS = 3_000
PLAY_ON_MS = 120_000
STEP = "equation"


def claim(state: State, seat: int, move: Move) -> Outcome:
    """`terms` is a list of {"card", "minus"}, with "value" as well for a wild."""
    terms, target = move.unpack(terms=list, target=int)
    player = state.players[seat]
    cards, spelled = read_terms(state.options, player.hand, terms)
    looked_from = max(shown_at(state, seat, target), player.moved_at)
    too_late = state.over or target != state.target_of(seat)
    at_once = state.options.check_at_once or player.failed_up
    made = Claim(spelled, cards, player.hand, target, too_late, marked=at_once)

    value = state.deck.targets[target]
    first_try = not tries_with_hand(state, seat, target)
    facts: tuple[Fact, ...] = (Equation(seat, spelled, value, first_try, too_late),)
    if move.by == Actor.PLAYER:
        took_ms = time_taken(looked_from, state.now)
        facts += (Attempt(seat, STEP, spelled, value, first_try, took_ms),)

    state = state.with_player(
        seat, claims=(*player.claims, made), since=state.now, moved_at=state.now
    )
    if too_late:
        return state.with_player(seat, outcome="too_late"), facts
    if state.is_right(made):
        state = replace(state, fruitless=0)
    elif at_once:
        return _pause(state, seat, "wrong"), facts
    return _take_target(state, seat, made), facts


def shown_at(state: State, seat: int, target: int) -> int:
    """When the seat was shown the target, which may have gone since. Any other is refused."""
    for showing in state.shown:
        if showing.target == target and showing.seat in (None, seat):
            return showing.at
    raise Refused("no_such_target")


def tries_with_hand(state: State, seat: int, target: int) -> list[Claim]:
    """The seat's earlier claims with the numbers that it now holds, for a target of that value."""
    deck, player = state.deck, state.players[seat]
    hand = Counter(deck.values(player.hand))
    return [
        earlier
        for earlier in player.claims
        if deck.targets[earlier.target] == deck.targets[target]
        and Counter(deck.values(earlier.hand)) == hand
    ]


def read_terms(
    options: Options, hand: Container[int], terms: list[Any]
) -> tuple[tuple[int, ...], Sum]:
    """The cards that a claim uses, and the sum that they spell."""
    deck = DECKS[options.deck]
    if len(terms) not in SIZES:
        raise Refused("two_or_three_cards")
    cards: list[int] = []
    spelled: list[Term] = []
    for term in terms:
        if type(term) is not dict:
            raise Refused("malformed")
        fields = dict(term)
        named = fields.pop("value", None)
        card, minus = Move("term", data=fields).unpack(card=int, minus=bool)
        if card in cards:
            raise Refused("malformed")
        if card not in hand:
            raise Refused("not_in_hand")
        if minus and not cards:
            raise Refused("first_card_is_added")
        if minus and options.addition_only:
            raise Refused("addition_only")
        printed = deck.cards[card]
        if printed is None and (type(named) is not int or named not in deck.wild_values):
            raise Refused("not_a_wild_value", allowed=deck.wild_values)
        if printed is not None and "value" in term:
            raise Refused("malformed")
        cards.append(card)
        spelled.append(Term(named if printed is None else printed, minus, wild=printed is None))
    return tuple(cards), Sum(tuple(spelled))


def _take_target(state: State, seat: int, made: Claim) -> State:
    player = state.players[seat]
    held = (*player.held, len(player.claims) - 1)
    call = CALLS[len(held) - 1]
    state = piles.lift_target(state, seat).with_player(
        seat, hand=without(player.hand, made.cards), held=held, outcome=call
    )
    state = replace(state, event=state.event.then(call, seat))
    if state.players[seat].done:
        return _check_at_up(state, seat)
    return piles.refill(state.with_player(seat, called=len(held)), seat)


def _check_at_up(state: State, seat: int) -> State:
    player = state.players[seat]
    claims = tuple(replace(made, marked=True) for made in player.claims)
    state = state.with_player(seat, claims=claims)
    wrong = [held for held in player.held if not state.is_right(claims[held])]
    if not wrong:
        return _finish(state, seat)
    for held in wrong:
        state = piles.put_back(state, seat, claims[held].cards)
        state = replace(state, targets=(*state.targets, claims[held].target))
    state = state.with_player(seat, held=without(player.held, wrong), failed_up=True)
    state = replace(state, event=state.event.then("keep_playing", seat))
    return _pause(piles.refill(state, seat), seat, "failed_up")


def _finish(state: State, seat: int) -> State:
    state = piles.put_back(state, seat, state.players[seat].hand)
    state = state.with_player(seat, hand=(), called=len(CALLS))
    if state.winners:
        return state
    if state.options.play_on:
        # Playing on never takes a round past the teacher's time limit.
        ends_at = state.now + PLAY_ON_MS
        state = replace(state, ends_at=min(ends_at, state.ends_at or ends_at))
    return replace(state, winners=(seat,))


def _pause(state: State, seat: int, outcome: str) -> State:
    return state.with_player(seat, outcome=outcome, paused_until=state.now + PAUSE_MS)
