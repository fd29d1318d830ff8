"""ArithmeTic, rules version 1. This module is its `games.engine.Rules`."""

from dataclasses import replace

from games.arithmetic import ending, turns
from games.arithmetic.ending import Outcome
from games.arithmetic.hands import DECK
from games.arithmetic.state import Options, Phase, Player, State
from games.arithmetic.view import view as view
from games.chance import Dice
from games.engine import TABLE_MOVES, Actor, Move, Refused, Setup, Strength, Wait, check_sender

SEATS = range(2, 6)
HAND_SIZE = 5
STAND_IN = Strength.STEADY

TURN_MOVES = {"take": turns.take, "discard": turns.discard, "knock": turns.knock}
ENDING_MOVES = {
    "lay_down": (Phase.LAY_DOWN, ending.lay_down),
    "answer": (Phase.WORKING, ending.answer),
    "check": (Phase.CHECK, ending.check),
    "correct": (Phase.REVEAL, ending.correct),
    "close": (Phase.REVEAL, ending.close),
}


def start(setup: Setup[Options]) -> State:
    count = len(setup.seats)
    if count not in SEATS:
        raise ValueError(f"ArithmeTic is for 2 to 5 players, not {count}")
    cards = Dice(setup.seed).shuffled("deck", DECK)
    dealt = count * HAND_SIZE
    return State(
        options=setup.options,
        seed=setup.seed,
        players=tuple(
            Player(entrant.bot, entrant.total, hand=cards[seat:dealt:count])
            for seat, entrant in enumerate(setup.seats)
        ),
        discards=(cards[dealt],),
        deck=cards[dealt + 1 :],
        first_seat=(setup.number - 1) % count,
        last_turn=(turns.FREE_LAPS + 1) * count,
    )


def apply(state: State, move: Move) -> Outcome:
    check_sender(move, len(state.players))
    if state.over:
        raise Refused("round_over")
    state = replace(state, now=max(state.now, move.at))
    state, facts = (_table_move if move.kind in TABLE_MOVES else _seat_move)(state, move)
    while not state.over and not waits(state):
        state, more = ending.next_phase(state)
        facts += more
    return state, facts


def deadline(state: State) -> int | None:
    if state.phase is Phase.TURNS and state.options.turn_seconds:
        return state.turn_began + state.options.turn_seconds * 1000
    return None


def waits(state: State) -> tuple[Wait, ...]:
    task = "discard" if state.taken else state.phase.value
    return tuple(
        Wait(seat, task, player.since, STAND_IN if player.away else player.bot)
        for seat, player in enumerate(state.players)
        if ending.is_awaited(state, seat)
    )


def stage(state: State) -> tuple[str, int]:
    return state.phase.value, state.turns


def has_finished(state: State, seat: int) -> bool:
    return state.over or state.players[seat].closed


def _seat_move(state: State, move: Move) -> Outcome:
    assert move.seat is not None
    player = state.players[move.seat]
    if (move.by == Actor.BOT) != bool(player.bot or player.away):
        raise Refused("not_allowed")
    if move.kind in TURN_MOVES:
        if state.phase is not Phase.TURNS:
            raise Refused("not_now")
        return TURN_MOVES[move.kind](state, move.seat, move), ()
    if move.kind not in ENDING_MOVES:
        raise Refused("malformed")
    phase, play = ENDING_MOVES[move.kind]
    if state.phase is not phase or (player.away and phase is not Phase.LAY_DOWN):
        raise Refused("not_now")
    return play(state, move.seat, move)


def _table_move(state: State, move: Move) -> Outcome:
    match move.kind:
        case "end_now":
            return replace(state, phase=Phase.OVER), ()
        case "time_out":
            due = deadline(state)
            if due is None or state.now < due:
                raise Refused("not_now")
            return turns.forfeit(state), ()
        case "move_on":
            if state.phase is Phase.TURNS:
                return turns.forfeit(state), ()
            return ending.next_phase(state)
        case _:
            assert move.seat is not None
            player, away = state.players[move.seat], move.kind == "away"
            if player.bot or player.away == away:
                raise Refused("already_done")
            return state.with_player(move.seat, away=away, since=state.now), ()
