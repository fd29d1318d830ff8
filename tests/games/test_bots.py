from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from games.arithmetic.working import working_of
from games.chance import Dice
from games.engine import Actor, Entrant, Strength
from games.facts import Equation, Score
from tests.games.tables import ArithmeticTable, SnapTable, Table

GENTLE, STEADY, SHARP = Strength
BOTS = tuple(Entrant(strength, 0) for strength in Strength)


@cache
def bots_only(name, rounds, **options):
    """Rounds with the gentle bot in seat 0, the steady in seat 1 and the sharp in seat 2."""
    tables = [Table(name, BOTS, f"bots-{n}", n + 1, **options) for n in range(rounds)]
    for table in tables:
        table.run_bots()
    return tables


def arithmetic_rounds():
    return bots_only("arithmetic", 60, level=2)


def snap_rounds():
    return bots_only("snap", 40)


@pytest.mark.parametrize("rounds", [arithmetic_rounds, snap_rounds])
def test_a_stronger_bot_scores_more(rounds):
    scores = [score for table in rounds() for score in table.found(Score)]
    gentle, steady, sharp = (sum(s.points for s in scores if s.seat == seat) for seat in range(3))
    assert gentle * 1.05 < steady < sharp / 1.05


@pytest.mark.parametrize("rounds", [arithmetic_rounds, snap_rounds])
def test_nothing_a_bot_does_is_recorded_as_a_childs_work(rounds):
    for table in rounds():
        assert table.state.over
        assert {move.by for move in table.log} == {Actor.BOT}
        assert {type(fact) for fact in table.facts} <= {Score, Equation}
        assert {score.points_missed for score in table.found(Score)} == {None}


@pytest.mark.parametrize(("rounds", "shortest"), [(arithmetic_rounds, 1_500), (snap_rounds, 6_000)])
def test_bots_move_at_a_childs_pace(rounds, shortest):
    for table in rounds():
        for seat in table.seats:
            times = [0, *(move.at for move in table.log if move.seat == seat)]
            assert all(later - earlier >= shortest for earlier, later in pairwise(times))


@pytest.mark.parametrize("name", ["arithmetic", "snap"])
def test_a_bot_is_given_only_its_view_and_dice_that_do_not_hold_the_seed(name):
    table, given = Table(name, BOTS, "the secret"), []
    bot = table.game.bot

    class Watched:
        pace = staticmethod(bot.pace)

        @staticmethod
        def choose(*arguments):
            given.append(arguments)
            return bot.choose(*arguments)

    move = replace(table.game, bot=Watched).automatic_move(table.state)
    ((view, strength, dice),) = given
    assert (view, strength) == (table.view(move.seat), BOTS[move.seat].bot)
    assert "secret" not in repr((view, dice))


@pytest.mark.parametrize("seat", range(3))
def test_every_bots_claim_is_usually_right_and_sometimes_wrong(seat):
    errors = [
        working_of(table.state.players[seat], table.state.options).claim
        - table.found(Score)[seat].points
        for table in arithmetic_rounds()
    ]
    assert len(errors) / 2 < errors.count(0) < len(errors)


def test_a_bots_slips_are_ones_that_a_child_might_make():
    kinds = set()
    for table in arithmetic_rounds():
        for given in (given for seat in table.seats for given in table.view(seat).given):
            asked = given.question.sum
            slips = {
                sum(term.number for term in asked.terms): "added instead",
                sum(term.value for term in asked.terms[:-1]): "left a term out",
                asked.value + 1: "one out",
                asked.value - 1: "one out",
            }
            if not given.correct:
                kinds.add(slips.get(given.said, "unexplained"))
    assert kinds == {"added instead", "left a term out", "one out"}


def test_an_arithmetic_bot_lets_two_laps_pass_and_knocks_by_the_seventh():
    for table in arithmetic_rounds():
        kinds = [move.kind for move in table.log]
        assert 2 * 3 <= kinds[: kinds.index("knock")].count("discard") <= 6 * 3


def test_a_sharp_bot_takes_a_face_up_card_that_helps_and_drops_its_worst():
    hand = "5-star-red 4-star-red 3-star-red 2-star-red 5-circle-blue"
    table = ArithmeticTable((BOTS[2], BOTS[2]), (hand,), level=2)
    wanted = next(card for card in table.state.deck if str(card) == "1-star-red")
    table.state = replace(table.state, discards=(wanted,))
    table.tick()
    table.tick()
    assert [move.data for move in table.log] == [{"source": "face_up"}, {"card": "5-circle-blue"}]


def test_a_weaker_snap_bot_overlooks_more_equations():
    table = SnapTable()
    table.stack(0, [2, 4, 9], 6)
    gentle, steady, sharp = (
        sum(
            table.game.bot.choose(table.view(0), strength, Dice(str(n))).kind == "discard"
            for n in range(100)
        )
        for strength in (GENTLE, STEADY, SHARP)
    )
    assert gentle > steady > sharp == 0


def test_a_snap_bot_claims_only_what_is_right():
    assert {e.correct for table in snap_rounds() for e in table.found(Equation)} == {True}


@pytest.mark.parametrize("simplified", [False, True])
def test_a_snap_bot_starts_thinking_afresh_when_its_target_changes(simplified):
    table = SnapTable((Entrant(), BOTS[2]), simplified=simplified)
    table.wait(5_999)
    table.play("move_on")
    assert table.game.deadline(table.state) >= 5_999 + 6_000
