"""Where cards and targets come from and go to."""

from collections.abc import Iterable
from dataclasses import replace

from games.chance import Dice
from games.engine import without
from games.snap.equations import can_make
from games.snap.state import Showing, State

HAND_SIZE = 3


def refill(state: State, seat: int) -> State:
    while len(state.players[seat].hand) < HAND_SIZE:
        state, card = _draw(state, seat)
        state = state.with_player(seat, hand=(*state.players[seat].hand, card))
    return state


def put_back(state: State, seat: int, cards: tuple[int, ...]) -> State:
    """To the seat's discards in the race, or to random places in the pool."""
    if not state.options.simplified:
        return state.with_player(seat, discards=state.players[seat].discards + cards)
    pool = list(state.pool)
    for card in cards:
        pool.insert(Dice(state.seed).between(f"pool/{state.moves}/{card}", 0, len(pool)), card)
    return replace(state, pool=tuple(pool))


def lift_target(state: State, seat: int) -> State:
    """Take away the target that the seat is playing for; `turn_up_targets` replaces it."""
    if state.options.simplified:
        return state.with_player(seat, target=None, discarded=0)
    return replace(state, target=None, discarded=0)


def bury_target(state: State, seat: int) -> State:
    target = state.target_of(seat)
    if target is None:
        return state
    return replace(lift_target(state, seat), targets=(*state.targets, target))


def turn_up_targets(state: State) -> State:
    """Give every seat still playing a target that the cards in play can make, while any last."""
    in_play = [*state.pool]
    for player in state.players:
        in_play += player.hand + player.pile + player.discards
    deck, addition_only = state.deck, state.options.addition_only
    values = deck.values(in_play)

    for seat, player in enumerate(state.players):
        while not player.done:
            target = state.target_of(seat)
            if target is None:
                if not state.targets:
                    break
                state = _turn_up(state, seat)
            elif can_make(
                values, deck.targets[target], deck.wild_values, addition_only=addition_only
            ):
                break
            else:
                state = replace(lift_target(state, seat), retired=(*state.retired, target))
        if not state.options.simplified and not player.done:
            break  # the race has one target for everybody
    return state


def _turn_up(state: State, seat: int) -> State:
    target = _next_target(state, seat)
    viewer = seat if state.options.simplified else None
    earlier = (old for old in state.shown if (old.target, old.seat) != (target, viewer))
    shown = (*earlier, Showing(target, viewer, state.now))
    state = replace(state, targets=without(state.targets, {target}), shown=shown)
    if state.options.simplified:
        return state.with_player(seat, target=target, since=state.now)
    players = tuple(replace(p, since=state.now) for p in state.players)
    return replace(state, target=target, players=players)


def _draw(state: State, seat: int) -> tuple[State, int]:
    if state.options.simplified:
        card = _next_in_pool(state, seat)
        return replace(state, pool=without(state.pool, {card})), card
    players = state.players
    seats = range(len(players))
    sources = (
        (seat, "pile"),
        ((seat - 1) % len(players), "discards"),  # the player on the right
        (max(seats, key=lambda other: len(players[other].pile)), "pile"),
        (max(seats, key=lambda other: len(players[other].discards)), "discards"),
    )
    # Hands and equations set aside hold at most 57 of the 64 cards, so one of these has some.
    owner, name = next((owner, name) for owner, name in sources if getattr(players[owner], name))
    cards = getattr(players[owner], name)
    return state.with_player(owner, **{name: cards[1:]}), cards[0]


def _next_target(state: State, seat: int) -> int:
    """A friendly deal passes over those that the hand can't make, unless it can make none."""
    if not state.options.friendly_deal:
        return state.targets[0]
    hand = state.players[seat].hand
    return next((each for each in state.targets if _makes(state, hand, each)), state.targets[0])


def _next_in_pool(state: State, seat: int) -> int:
    """After a discard, a friendly deal looks for a card with which the target can be made."""
    hand, target = state.players[seat].hand, state.target_of(seat)
    if not state.options.friendly_deal or target is None:
        return state.pool[0]
    helpful = (card for card in state.pool if _makes(state, (*hand, card), target))
    return next(helpful, state.pool[0])


def _makes(state: State, cards: Iterable[int], target: int) -> bool:
    deck, addition_only = state.deck, state.options.addition_only
    value = deck.targets[target]
    return can_make(deck.values(cards), value, deck.wild_values, addition_only=addition_only)
