"""Snap It Up, rules version 1. This module is its `games.engine.Rules`."""

from dataclasses import replace

from games.chance import Dice
from games.engine import TABLE_MOVES, Actor, Move, Refused, Setup, Wait, check_sender, without
from games.facts import MissedChance, Score
from games.snap import claims, piles
from games.snap.claims import Outcome
from games.snap.decks import DECKS
from games.snap.equations import can_make
from games.snap.state import Options, Player, State
from games.snap.view import DISCARDS_PER_TARGET
from games.snap.view import view as view

SEATS = range(2, 7)
FRUITLESS_LIMIT = 200
# A claim that was on its way as the round ended is still the child's work.
LAST_CLAIM_MS = 10_000


def start(setup: Setup[Options]) -> State:
    count, options = len(setup.seats), setup.options
    if count not in SEATS:
        raise ValueError(f"Snap It Up is for 2 to 6 players, not {count}")
    deck, dice = DECKS[options.deck], Dice(setup.seed)
    cards = dice.shuffled("cards", range(len(deck.cards)))
    state = State(
        options=options,
        seed=setup.seed,
        players=tuple(
            Player(
                entrant.bot, entrant.total, pile=() if options.simplified else cards[seat::count]
            )
            for seat, entrant in enumerate(setup.seats)
        ),
        targets=dice.shuffled("targets", range(len(deck.targets))),
        pool=cards if options.simplified else (),
        ends_at=options.round_seconds * 1000 or None,
    )
    for seat in range(count):
        state = piles.refill(state, seat)
    return piles.turn_up_targets(state)


def apply(state: State, move: Move) -> Outcome:
    check_sender(move, len(state.players))
    state = replace(state, now=max(state.now, move.at))
    if state.ended_at is not None:
        if move.kind != "claim" or state.now > state.ended_at + LAST_CLAIM_MS:
            raise Refused("round_over")
        return _seat_move(state, move)
    state, facts = (_table_move if move.kind in TABLE_MOVES else _seat_move)(state, move)
    if not state.over:
        state = piles.turn_up_targets(state)
    if state.over or _must_end(state):
        state, scores = _end(state)
        facts += scores
    return state, facts


def deadline(state: State) -> int | None:
    return None if state.over else state.ends_at


def waits(state: State) -> tuple[Wait, ...]:
    """The game has no turns for a bot to play, so a seat that is away just sits out."""
    task = "own_target" if state.options.simplified else "race"
    return tuple(
        Wait(seat, task, max(player.since, player.paused_until), player.bot)
        for seat, player in enumerate(state.players)
        if not (has_finished(state, seat) or player.away or state.target_of(seat) is None)
    )


def stage(state: State) -> tuple[str, int]:
    return "over" if state.over else "play_on" if state.winners else "play", 0


def has_finished(state: State, seat: int) -> bool:
    return state.over or state.players[seat].done


def _discard(state: State, seat: int, move: Move) -> Outcome:
    card, target = move.unpack(card=int, target=int)
    player, deck = state.players[seat], state.deck
    if card not in player.hand:
        raise Refused("not_in_hand")
    claims.shown_at(state, seat, target)  # refuses a target that the seat never saw
    hand, value = deck.values(player.hand), deck.targets[target]
    missed = move.by == Actor.PLAYER and can_make(
        hand, value, deck.wild_values, addition_only=state.options.addition_only
    )

    state = state.with_player(
        seat, hand=without(player.hand, {card}), outcome="", since=state.now, moved_at=state.now
    )
    state = piles.refill(piles.put_back(state, seat, (card,)), seat)
    if target == state.target_of(seat):
        state = _count_discard(state, seat)
    return state, (MissedChance(seat, hand, value),) if missed else ()


def _count_discard(state: State, seat: int) -> State:
    if state.options.simplified:
        return state.with_player(seat, discarded=state.players[seat].discarded + 1)
    state = replace(state, discarded=state.discarded + 1)
    if state.discarded < DISCARDS_PER_TARGET * len(state.players):
        return state
    return replace(piles.bury_target(state, seat), event=state.event.then("new_target"))


def _swap(state: State, seat: int, move: Move) -> Outcome:
    (target,) = move.unpack(target=int)
    player = state.players[seat]
    if target != player.target or player.discarded < DISCARDS_PER_TARGET:
        raise Refused("too_soon_to_swap")
    return piles.bury_target(state, seat).with_player(seat, outcome=""), ()


SEAT_MOVES = {"claim": claims.claim, "discard": _discard, "swap": _swap}


def _seat_move(state: State, move: Move) -> Outcome:
    assert move.seat is not None
    player = state.players[move.seat]
    if move.kind not in SEAT_MOVES:
        raise Refused("malformed")
    if player.away or (move.by == Actor.BOT) != bool(player.bot):
        raise Refused("not_allowed")
    if player.done:
        raise Refused("already_done")
    if state.now < player.paused_until:
        raise Refused("paused")
    state = replace(state, moves=state.moves + 1, fruitless=state.fruitless + 1)
    return SEAT_MOVES[move.kind](state, move.seat, move)


def _table_move(state: State, move: Move) -> Outcome:
    if move.kind in ("away", "back"):
        assert move.seat is not None
        player, away = state.players[move.seat], move.kind == "away"
        if player.bot or player.away == away:
            raise Refused("already_done")
        return state.with_player(move.seat, away=away, since=state.now, moved_at=state.now), ()
    if move.kind == "time_out" and (state.ends_at is None or state.now < state.ends_at):
        raise Refused("not_now")
    if move.kind == "move_on" and not state.winners:
        for seat in range(len(state.players)):
            state = piles.bury_target(state, seat)
        return replace(state, event=state.event.then("new_target")), ()
    return replace(state, ended_at=state.now), ()


def _must_end(state: State) -> bool:
    if state.fruitless >= FRUITLESS_LIMIT:
        return True
    if state.winners:
        # Playing on is for children: nobody waits for a bot to finish.
        return not state.options.play_on or all(wait.bot for wait in waits(state))
    return all(state.target_of(seat) is None for seat in range(len(state.players)))


def _end(state: State) -> Outcome:
    points = [state.points(seat) for seat in range(len(state.players))]
    leaders = tuple(seat for seat, made in enumerate(points) if made == max(points) > 0)
    state = replace(state, ended_at=state.now, winners=state.winners or leaders)
    return state, tuple(
        Score(seat, points[seat], (player.carried or 0) + points[seat], seat in state.winners)
        for seat, player in enumerate(state.players)
    )
