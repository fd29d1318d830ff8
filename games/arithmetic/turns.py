"""Taking, discarding and knocking."""

from dataclasses import replace

from games.arithmetic.hands import Card
from games.arithmetic.state import Phase, State
from games.chance import Dice
from games.engine import Move, Refused, without

FREE_LAPS = 10


def take(state: State, seat: int, move: Move) -> State:
    (source,) = move.unpack(source=str)
    _check_turn(state, seat)
    if state.taken:
        raise Refused("discard_first")
    if source == "face_up":
        card = state.discards[-1]
        state = replace(state, discards=state.discards[:-1])
    elif source == "deck":
        if not state.deck:
            deck = Dice(state.seed).shuffled(f"refill/{state.turns}", state.discards[:-1])
            state = replace(state, deck=deck, discards=state.discards[-1:])
        card = state.deck[-1]
        state = replace(state, deck=state.deck[:-1])
    else:
        raise Refused("malformed")
    state = state.with_player(seat, hand=(*state.players[seat].hand, card), since=state.now)
    return replace(state, taken=card, event=state.event.then(f"take_{source}", seat))


def discard(state: State, seat: int, move: Move) -> State:
    (name,) = move.unpack(card=str)
    _check_turn(state, seat)
    if not state.taken:
        raise Refused("take_first")
    return _discard(state, card_in_hand(state, seat, name))


def knock(state: State, seat: int, move: Move) -> State:
    move.unpack()
    _check_turn(state, seat)
    if reason := why_no_knock(state):
        raise Refused(reason)
    last_turn = state.turns + len(state.players)
    event = state.event.then("knock", seat)
    return _next_turn(replace(state, knocker=seat, last_turn=last_turn, event=event))


def forfeit(state: State) -> State:
    """End the turn with the hand as it was before it."""
    if state.taken:
        return _discard(state, state.taken)
    return _next_turn(replace(state, event=state.event.then("pass", state.turn)))


def is_last_lap(state: State) -> bool:
    return state.knocker is not None or state.laps >= FREE_LAPS


def why_no_knock(state: State) -> str | None:
    if state.taken:
        return "discard_first"
    if is_last_lap(state):
        return "last_lap"
    if state.laps < state.options.laps_before_knock:
        return "too_soon_to_knock"
    return None


def card_in_hand(state: State, seat: int, name: object) -> Card:
    for card in state.players[seat].hand:
        if str(card) == name:
            return card
    raise Refused("not_in_hand")


def _check_turn(state: State, seat: int) -> None:
    if state.turn != seat:
        raise Refused("not_your_turn")


def _discard(state: State, card: Card) -> State:
    seat = state.turn
    state = state.with_player(seat, hand=without(state.players[seat].hand, {card}))
    event = state.event.then("discard", seat)
    return _next_turn(replace(state, discards=(*state.discards, card), taken=None, event=event))


def _next_turn(state: State) -> State:
    state = replace(state, turns=state.turns + 1, turn_began=state.now)
    if state.turns < state.last_turn:
        return state.with_player(state.turn, since=state.now)
    players = tuple(replace(player, since=state.now) for player in state.players)
    return replace(state, phase=Phase.LAY_DOWN, players=players)
