"""The end of a round: lay down, working, neighbour check and reveal."""

from dataclasses import replace

from games.arithmetic import hands
from games.arithmetic.hands import Call, LayDown
from games.arithmetic.state import Correction, Phase, State
from games.arithmetic.turns import card_in_hand
from games.arithmetic.working import Answer, Question, working_of
from games.engine import Actor, Move, Refused, time_taken, without
from games.facts import Attempt, Fact, NeighbourCheck, Score

Outcome = tuple[State, tuple[Fact, ...]]

# Wide enough for real mistakes, such as 27 + 15 = 312, but not for a key held down.
ALWAYS_PLAUSIBLE = 999
PLAUSIBLE_FACTOR = 10


def lay_down(state: State, seat: int, move: Move) -> Outcome:
    names, called = move.unpack(cards=list, call=str)
    if called not in tuple(Call):
        raise Refused("malformed")
    call, player = Call(called), state.players[seat]
    if player.laid:
        raise Refused("already_done")
    group = tuple(card_in_hand(state, seat, name) for name in names)
    if len(set(group)) < len(group) or (call is Call.NOTHING and group):
        raise Refused("malformed")
    if call is Call.TIC and state.options.level < 2:
        raise Refused("no_tic_at_level_1")
    if call is not Call.NOTHING and len(group) < 2:
        raise Refused("group_too_small")
    if len(in_common := hands.shared(group)) < hands.SHARED_NEEDED[call]:
        raise Refused(f"not_a_{call}", cards=group, shared=in_common)
    laid = LayDown(call, group, without(player.hand, group))
    return state.with_player(seat, laid=laid, chose=move.by == Actor.PLAYER), ()


def answer(state: State, seat: int, move: Move) -> Outcome:
    name, said = move.unpack(question=str, said=int)
    player = state.players[seat]
    question = working_of(player, state.options).asking
    if question is None or question.name != name:
        raise Refused("not_asked")
    facts = _attempt(state, seat, move, question, said, first_try=True)
    return state.with_player(seat, answers=(*player.answers, said), since=state.now), facts


def check(state: State, seat: int, move: Move) -> Outcome:
    """`said` is the neighbour's score as the checker makes it: the claim itself, to agree."""
    (said,) = move.unpack(said=int)
    checked = state.players[seat].checks
    if checked is None:
        raise Refused("already_done")
    neighbour = state.players[checked]
    claimed = working_of(neighbour, state.options).claim
    assert claimed is not None
    if said != claimed and abs(said) > ALWAYS_PLAUSIBLE:
        raise Refused("absurd")
    fact = NeighbourCheck(seat, claimed, true_score(state, checked), said)
    return state.with_player(seat, checks=None), (fact,)


def correct(state: State, seat: int, move: Move) -> Outcome:
    name, said = move.unpack(question=str, said=int)
    open_questions = {wrong.question.name: wrong.question for wrong in to_correct(state, seat)}
    if name not in open_questions:
        raise Refused("not_asked")
    facts = _attempt(state, seat, move, open_questions[name], said, first_try=False)
    corrections = (*state.players[seat].corrections, Correction(name, said))
    closed = len(open_questions) == 1
    return state.with_player(seat, corrections=corrections, closed=closed, since=state.now), facts


def close(state: State, seat: int, move: Move) -> Outcome:
    """Leave the remaining corrections, and see the worked answer."""
    move.unpack()
    if state.players[seat].closed:
        raise Refused("already_done")
    return state.with_player(seat, closed=True), ()


def to_correct(state: State, seat: int) -> tuple[Answer, ...]:
    player = state.players[seat]
    if player.closed:
        return ()
    tried = {correction.question for correction in player.corrections}
    return tuple(
        given
        for given in working_of(player, state.options).answers
        if not given.correct and given.question.name not in tried
    )


def true_score(state: State, seat: int) -> int:
    laid = state.players[seat].laid
    assert laid is not None
    return laid.score(state.options.level)


def is_awaited(state: State, seat: int) -> bool:
    """Whether the phase can't end without this seat. A bot lays down for a child who is away."""
    player = state.players[seat]
    match state.phase:
        case Phase.TURNS:
            return state.turn == seat
        case Phase.LAY_DOWN:
            return player.laid is None
        case Phase.WORKING:
            return not player.away and working_of(player, state.options).asking is not None
        case Phase.CHECK:
            return not player.away and player.checks is not None
        case Phase.REVEAL:
            return not player.away and not player.closed
        case Phase.OVER:
            return False


def next_phase(state: State) -> Outcome:
    """Leave any phase after the turns, whoever hasn't finished it."""
    state = replace(state, players=tuple(replace(p, since=state.now) for p in state.players))
    match state.phase:
        case Phase.LAY_DOWN:
            return _begin_working(state)
        case Phase.WORKING if state.options.neighbour_check:
            return _begin_check(state), ()
        case Phase.WORKING | Phase.CHECK:
            return _begin_reveal(state), ()
        case _:
            return replace(state, phase=Phase.OVER), ()


def _begin_working(state: State) -> Outcome:
    level = state.options.level
    for seat, player in enumerate(state.players):
        if player.laid is None:
            state = state.with_player(seat, laid=hands.best_lay_down(player.hand, level))
    points = [true_score(state, seat) for seat in range(len(state.players))]
    scores = tuple(
        Score(
            seat,
            points[seat],
            total=(player.carried or 0) + points[seat],
            won=points[seat] == max(points),
            lay_down=str(player.laid),
            points_missed=(
                hands.best_score(player.hand, level) - points[seat] if player.chose else None
            ),
        )
        for seat, player in enumerate(state.players)
    )
    return replace(state, phase=Phase.WORKING), scores


def _begin_check(state: State) -> State:
    count = len(state.players)
    has_claim = [working_of(p, state.options).claim is not None for p in state.players]
    for seat, player in enumerate(state.players):
        if not player.bot:
            onward = ((seat + step) % count for step in range(1, count))
            state = state.with_player(seat, checks=next((s for s in onward if has_claim[s]), None))
    return replace(state, phase=Phase.CHECK)


def _begin_reveal(state: State) -> State:
    for seat, player in enumerate(state.players):
        closed = bool(player.bot) or not to_correct(state, seat)
        state = state.with_player(seat, checks=None, closed=closed)
    return replace(state, phase=Phase.REVEAL)


def _attempt(
    state: State, seat: int, move: Move, question: Question, said: int, *, first_try: bool
) -> tuple[Fact, ...]:
    size = sum(term.number for term in question.sum.terms)
    if abs(said) > max(ALWAYS_PLAUSIBLE, size * PLAUSIBLE_FACTOR):
        raise Refused("absurd")
    if move.by != Actor.PLAYER:
        return ()
    took_ms = time_taken(state.players[seat].since, state.now)
    return (Attempt(seat, question.step.value, question.sum, said, first_try, took_ms),)
