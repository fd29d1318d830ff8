"""Away, back, move on, end now and time-outs, in each phase of ArithmeTic."""

import pytest

from games.arithmetic.hands import best_score
from games.arithmetic.state import Phase
from games.engine import Actor, Move
from games.facts import Attempt, NeighbourCheck, Score
from tests.games.tables import ArithmeticTable, refused

PHASES = [Phase.TURNS, Phase.LAY_DOWN, Phase.WORKING, Phase.CHECK, Phase.REVEAL]
UNSCORED = PHASES[:2]
MOVES = {
    "take": (Phase.TURNS, {"source": "deck"}),
    "knock": (Phase.TURNS, {}),
    "lay_down": (Phase.LAY_DOWN, {"cards": [], "call": "nothing"}),
    "answer": (Phase.WORKING, {"question": "against", "said": 1}),
    "check": (Phase.CHECK, {"said": 1}),
    "correct": (Phase.REVEAL, {"question": "against", "said": 1}),
    "close": (Phase.REVEAL, {}),
}


def finish(table, seat):
    """Do the seat's part in a phase after the turns, getting the working wrong."""
    kind = next(kind for kind, (phase, _) in MOVES.items() if phase is table.phase)
    table.play(kind, seat, **MOVES[kind][1])


def reach(phase, **options):
    table = ArithmeticTable(**options)
    if phase is not Phase.TURNS:
        table.skip_turns()
    while table.phase is not phase:
        for seat in table.seats:
            finish(table, seat)
    return table


def after(phase):
    return [*PHASES, Phase.OVER][PHASES.index(phase) + 1]


@pytest.mark.parametrize("phase", PHASES)
def test_a_move_belongs_to_one_phase(phase):
    table = reach(phase)
    for kind, (its_phase, data) in MOVES.items():
        if its_phase is not phase:
            with refused("not_now"):
                table.play(kind, 0, **data)


@pytest.mark.parametrize("phase", PHASES)
def test_away_and_back_loses_nothing(phase):
    table = reach(phase)
    before = table.view(0)
    table.play("away", 0)
    assert table.view(1).seats[0].away
    with refused("not_allowed"):
        finish(table, 0)
    table.play("back", 0)
    assert table.view(0) == before
    assert table.game.deadline(table.state) is None


def test_a_bot_plays_the_turns_and_lay_down_of_a_child_who_is_away_but_not_their_working():
    table = ArithmeticTable()
    table.play("away", 0)
    table.run_bots()
    assert [move.kind for move in table.log if move.by is Actor.BOT] == ["take", "discard"]
    table.play("knock", 1)
    table.run_bots()
    table.lay(1)
    assert table.game.deadline(table.state) is None
    with refused("not_now"):
        table.apply(Move("answer", 0, {"question": "group", "said": 1}, by=Actor.BOT))
    table.answer_rightly(1)
    assert table.state.over
    score = table.found(Score)[0]
    assert (score.points, score.points_missed) == (best_score(table.view(0).hand, 1), None)
    assert {fact.seat for fact in table.found(Attempt | NeighbourCheck)} == {1}
    assert not table.view(0).result.star


def test_a_child_who_comes_back_finishes_the_turn_that_a_bot_began():
    table = ArithmeticTable()
    table.play("away", 0)
    table.tick()
    table.play("back", 0)
    table.play("discard", 0, card=str(table.view(0).hand[0]))
    assert table.view(0).turn == 1


def test_time_away_is_not_time_spent_on_a_question():
    table = reach(Phase.WORKING)
    table.play("away", 0)
    table.wait(90_000)
    table.play("back", 0)
    table.wait(2_000)
    finish(table, 0)
    assert table.found(Attempt)[0].took_ms == 2_000


@pytest.mark.parametrize("phase", PHASES[2:])
def test_nobody_waits_for_the_arithmetic_of_a_child_who_is_away(phase):
    table = reach(phase)
    finish(table, 1)
    assert table.phase is phase
    assert table.play("away", 0) == ()
    assert table.phase is not phase


def test_moving_on_from_the_lay_down_lays_the_best_for_whoever_has_not():
    table = reach(Phase.LAY_DOWN)
    table.lay(0)
    mine, theirs = table.play("move_on")
    assert mine.lay_down.startswith("nothing")
    assert (theirs.points, theirs.points_missed) == (best_score(table.view(1).hand, 1), None)


@pytest.mark.parametrize("phase", PHASES[2:])
def test_moving_on_leaves_questions_unanswered_not_wrong(phase):
    table = reach(phase)
    finish(table, 0)
    assert table.play("move_on") == ()
    assert table.phase is after(phase)


@pytest.mark.parametrize("phase", PHASES)
def test_ending_now_scores_the_round_only_if_every_hand_was_laid(phase):
    table = reach(phase)
    assert table.play("end_now") == ()
    assert table.state.over
    assert len(table.found(Score)) == (0 if phase in UNSCORED else 2)
    assert (table.view(0).result is None) == (phase in UNSCORED)


@pytest.mark.parametrize("phase", PHASES[1:])
def test_only_turns_are_timed(phase):
    table = reach(phase, turn_seconds=5)
    table.wait(60_000)
    assert table.game.deadline(table.state) is None
    with refused("not_now"):
        table.play("time_out")


@pytest.mark.parametrize("kind", ["away", "back", "move_on", "end_now", "time_out", "close"])
def test_nothing_happens_once_the_round_is_over(kind):
    with refused("round_over"):
        reach(Phase.OVER).play(kind, 0)
