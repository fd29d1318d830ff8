"""What one seat may see of a round of ArithmeTic."""

from dataclasses import dataclass

from games.arithmetic import ending, hands, turns
from games.arithmetic.hands import Card, LayDown
from games.arithmetic.state import Options, Phase, State
from games.arithmetic.working import Answer, Question, worked_answer, working_of
from games.engine import Event


@dataclass(frozen=True, slots=True)
class SeatView:
    cards: int
    carried: int | None
    away: bool
    awaited: bool


@dataclass(frozen=True, slots=True)
class Neighbour:
    seat: int
    laid: LayDown
    claim: int
    turned_round: bool  # ask "how many more against?"


@dataclass(frozen=True, slots=True)
class Mark:
    answer: Answer
    correction: Answer | None


@dataclass(frozen=True, slots=True)
class Result:
    star: bool
    worked: tuple[Answer, ...]
    best: LayDown
    best_score: int
    scores: tuple[int, ...]
    totals: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class View:
    seat: int
    options: Options
    phase: Phase
    seats: tuple[SeatView, ...]
    event: Event
    hand: tuple[Card, ...]
    face_up: Card | None
    deck_size: int
    laps: int
    turn: int | None
    taken: Card | None
    can_knock: bool
    knocker: int | None
    last_lap: bool
    laid: LayDown | None
    given: tuple[Answer, ...]
    asking: Question | None
    neighbour: Neighbour | None
    marks: tuple[Mark, ...]
    result: Result | None


def view(state: State, seat: int) -> View:
    player, phase = state.players[seat], state.phase
    working = working_of(player, state.options)
    my_turn = phase is Phase.TURNS and state.turn == seat
    # A round ended before every hand was laid has no scores.
    revealed = phase in (Phase.REVEAL, Phase.OVER) and all(p.laid for p in state.players)
    asking = None
    if phase is Phase.WORKING:
        asking = working.asking
    elif phase is Phase.REVEAL:
        asking = next((wrong.question for wrong in ending.to_correct(state, seat)), None)
    return View(
        seat=seat,
        options=state.options,
        phase=phase,
        seats=tuple(
            SeatView(
                cards=len(other.hand),
                carried=other.carried,
                away=other.away,
                # Who is still correcting would tell the table who made a mistake.
                awaited=phase is not Phase.REVEAL and ending.is_awaited(state, number),
            )
            for number, other in enumerate(state.players)
        ),
        event=state.event,
        hand=player.hand,
        face_up=state.discards[-1] if state.discards else None,
        deck_size=len(state.deck),
        laps=state.laps,
        turn=state.turn if phase is Phase.TURNS else None,
        taken=state.taken if my_turn else None,
        can_knock=my_turn and turns.why_no_knock(state) is None,
        knocker=state.knocker,
        last_lap=turns.is_last_lap(state),
        laid=player.laid,
        given=working.answers,
        asking=asking,
        neighbour=_neighbour(state, player.checks) if phase is Phase.CHECK else None,
        marks=_marks(state, seat) if revealed else (),
        result=_result(state, seat) if revealed and (player.closed or state.over) else None,
    )


def _neighbour(state: State, seat: int | None) -> Neighbour | None:
    if seat is None:
        return None
    player = state.players[seat]
    claim = working_of(player, state.options).claim
    assert player.laid is not None
    assert claim is not None
    # By the claim, since the true score's sign would give a wrong claim away.
    turned_round = state.options.no_negatives and claim < 0
    return Neighbour(seat, player.laid, claim, turned_round)


def _marks(state: State, seat: int) -> tuple[Mark, ...]:
    player = state.players[seat]
    again = {correction.question: correction.said for correction in player.corrections}
    return tuple(
        Mark(
            given,
            Answer(given.question, again[name]) if (name := given.question.name) in again else None,
        )
        for given in working_of(player, state.options).answers
    )


def _result(state: State, seat: int) -> Result:
    player, options = state.players[seat], state.options
    assert player.laid is not None
    working = working_of(player, options)
    best = hands.best_lay_down(player.hand, options.level)
    scores = tuple(ending.true_score(state, number) for number in range(len(state.players)))
    return Result(
        star=working.asking is None and all(given.correct for given in working.answers),
        worked=worked_answer(player.laid, options, player.carried),
        best=best,
        best_score=best.score(options.level),
        scores=scores,
        totals=tuple(
            (other.carried or 0) + score for other, score in zip(state.players, scores, strict=True)
        ),
    )
