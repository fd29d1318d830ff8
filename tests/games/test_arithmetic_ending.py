"""Lay down, working, neighbour check and reveal."""

from dataclasses import replace

import pytest

from games.arithmetic.hands import Call
from games.arithmetic.state import Phase
from games.engine import Entrant, Strength
from games.facts import Attempt, NeighbourCheck, Score
from games.sums import Sum
from tests.games.tables import ArithmeticTable, cards, refused

STARS = "5-star-red 4-star-red 3-star-red"
EXAMPLE = f"{STARS} 2-circle-blue 1-square-yellow"
ODDMENTS = "1-circle-violet 2-crescent-blue 3-triangle-yellow 4-square-red 5-star-orange"
LOW_PAIR = "1-circle-red 1-star-blue"
LOW = f"{LOW_PAIR} 3-square-violet 4-crescent-yellow 5-triangle-orange"
FIVES = "5-star-violet 5-star-blue 5-star-yellow 5-star-red 5-circle-red"


def laying(hand=EXAMPLE, carried=None, level=2, **options):
    """Seat 0 holds the hand, and seat 1 has nothing that matches."""
    seats = (Entrant(total=carried), Entrant())
    return ArithmeticTable(seats, (hand, ODDMENTS), level=level, **options).skip_turns()


def working(hand=EXAMPLE, call="tic", group=STARS, **settings):
    table = laying(hand, **settings)
    table.lay(0, call, group)
    table.lay(1)
    return table


def checking(*answers, **settings):
    table = working(**settings)
    table.answer(0, *answers)
    table.answer_rightly(1)
    return table


def revealed(*answers, **settings):
    return checking(*answers, neighbour_check=False, **settings)


class TestLayDown:
    def test_nothing_is_shown_or_scored_until_all_hands_are_laid(self):
        table = laying()
        before = table.view(1)
        assert table.lay(0, "tic", STARS) == ()
        assert replace(table.view(1), seats=before.seats) == before
        assert [seat.awaited for seat in table.view(1).seats] == [False, True]
        assert table.view(0).asking is None
        table.lay(1)
        assert table.phase is Phase.WORKING

    def test_a_tic_doubles_and_with_no_group_all_five_count_against(self):
        assert working().found(Score) == [
            Score(0, 21, 21, True, f"tic | {STARS} | 2-circle-blue 1-square-yellow", 0),
            Score(1, -15, -15, False, f"nothing |  | {ODDMENTS}", 0),
        ]

    @pytest.mark.parametrize(
        "group",
        ["2-star-red 2-circle-blue", "2-star-red 1-star-yellow", "2-star-red 1-square-red"],
        ids=["number", "shape", "colour"],
    )
    def test_a_single_shares_any_one_property(self, group):
        hand = "2-star-red 2-circle-blue 1-star-yellow 1-square-red 4-triangle-violet"
        score = working(hand, "single", group, level=1).found(Score)[0]
        assert score.points == 2 * sum(card.number for card in cards(group)) - 10

    @pytest.mark.parametrize(
        ("call", "group", "points"),
        [("single", STARS, 9), ("tic", "5-star-red 4-star-red", 12), ("nothing", "", -15)],
    )
    def test_a_weaker_choice_scores_as_laid_and_is_strategy(self, call, group, points):
        table = working(call=call, group=group)
        table.answer_rightly(0)
        score = table.found(Score)[0]
        assert (score.points, score.points_missed) == (points, 21 - points)
        assert all(attempt.correct for attempt in table.found(Attempt))

    def test_level_1_has_no_tic(self):
        with refused("no_tic_at_level_1"):
            laying(level=1).lay(0, "tic", STARS)

    @pytest.mark.parametrize(
        ("call", "group", "reason"),
        [
            ("single", "5-star-red", "group_too_small"),
            ("tic", "", "group_too_small"),
            ("single", "5-star-red 5-star-red", "malformed"),
            ("nothing", STARS, "malformed"),
            ("triple", STARS, "malformed"),
            ("single", "5-star-red 5-star-orange", "not_in_hand"),
            ("single", f"{STARS} 2-circle-blue", "not_a_single"),
        ],
    )
    def test_a_group_is_two_to_five_matching_cards_from_the_hand(self, call, group, reason):
        with refused(reason):
            laying().lay(0, call, group)

    def test_the_whole_of_a_tic_shares_the_same_pair_and_a_refusal_says_what_it_does_share(self):
        group = "5-star-blue 5-star-red 5-circle-red"
        with refused("not_a_tic") as refusal:
            laying(FIVES).lay(0, "tic", group)
        assert refusal.value.details == {"cards": cards(group), "shared": ("number",)}

    def test_a_hand_is_laid_once(self):
        table = laying()
        table.lay(0)
        with refused("already_done"):
            table.lay(0, "tic", STARS)

    def test_ties_are_shared(self):
        table = working(call="nothing", group="")
        assert [score.won for score in table.found(Score)] == [True, True]

    def test_totals_carry_on_from_earlier_rounds(self):
        assert working(carried=-4).found(Score)[0].total == 17


class TestWorking:
    def test_level_2_asks_group_double_against_score_and_running_total(self):
        assert working(carried=10).answer_rightly(0) == [
            ("group", "5 + 4 + 3", 12),
            ("double", "double 12", 24),
            ("against", "2 + 1", 3),
            ("score", "24 - 3", 21),
            ("total", "10 + 21", 31),
        ]

    def test_level_3_first_asks_each_cards_value(self):
        assert working(level=3).answer_rightly(0) == [
            ("card", "5 + 5 + 5", 15),
            ("card", "4 + 5 + 5", 14),
            ("card", "3 + 5 + 5", 13),
            ("card", "2 + 1 + 2", 5),
            ("card", "1 + 4 + 3", 8),
            ("group", "15 + 14 + 13", 42),
            ("double", "double 42", 84),
            ("against", "5 + 8", 13),
            ("score", "84 - 13", 71),
        ]

    @pytest.mark.parametrize(
        ("call", "group", "steps"),
        [
            ("single", FIVES, ["group"]),
            ("tic", FIVES.rsplit(" ", 1)[0], ["group", "double", "score"]),
            ("nothing", "", ["against"]),
        ],
    )
    def test_a_step_with_one_term_is_not_asked(self, call, group, steps):
        assert [step for step, _, _ in working(FIVES, call, group).answer_rightly(0)] == steps

    @pytest.mark.parametrize(("carried", "last"), [(None, "24 - 3"), (0, "0 + 21")])
    def test_no_running_total_is_asked_in_a_seats_first_round(self, carried, last):
        assert working(carried=carried).answer_rightly(0)[-1][1] == last

    def test_scores_and_totals_can_be_negative(self):
        assert working(LOW, "single", LOW_PAIR, carried=-3).answer_rightly(0)[-2:] == [
            ("score", "2 - 12", -10),
            ("total", "-3 - 10", -13),
        ]

    def test_one_slip_counts_once(self):
        table = working(carried=10)
        asked = table.answer(0, 13, 26, 3, 23, 33)
        assert asked == ["5 + 4 + 3", "double 13", "2 + 1", "26 - 3", "10 + 23"]
        assert [a.correct for a in table.found(Attempt)] == [False, True, True, True, True]

    def test_a_slip_in_a_cards_value_counts_once(self):
        table = working(level=3)
        table.answer(0, 15, 14, 13, 5, 9, 42, 84, 14, 70)
        assert [a.said for a in table.found(Attempt) if not a.correct] == [9]

    def test_an_attempt_keeps_the_sum_the_answer_and_the_time(self):
        table = laying()
        table.lay(0, "tic", STARS)
        table.wait(60_000)
        table.lay(1)
        for ms, said in ((4_000, 11), (2_500, 22)):
            table.wait(ms)
            table.answer(0, said)
        assert table.found(Attempt) == [
            Attempt(0, "group", Sum.of(5, 4, 3), 11, True, 4_000),
            Attempt(0, "double", Sum.double(11), 22, True, 2_500),
        ]

    def test_nothing_is_marked_yet(self):
        right, wrong = working(), working()
        right.answer(0, 12, 24, 3, 21)
        wrong.answer(0, 12, 24, 3, 20)
        assert replace(right.view(0), given=()) == replace(wrong.view(0), given=())
        assert right.view(1) == wrong.view(1)

    def test_an_answer_names_its_question_so_is_never_taken_for_the_next(self):
        table = working()
        table.answer(0, 12)
        for name in ("group", "score"):
            with refused("not_asked"):
                table.play("answer", 0, question=name, said=12)

    def test_a_key_held_down_is_refused_but_a_wild_answer_is_not(self):
        table = working()
        for said in (1000, -1000):
            with refused("absurd"):
                table.answer(0, said)
        table.answer(0, 999, 1998)
        assert [attempt.correct for attempt in table.found(Attempt)] == [False, True]

    @pytest.mark.parametrize(
        ("level", "asked"),
        [
            (2, ("score", "5 + 4 + 3 + 5 + 4 + 3 - 2 - 1", 21)),
            (3, ("score", "15 + 14 + 13 + 15 + 14 + 13 - 5 - 8", 71)),
        ],
    )
    def test_option_score_only(self, level, asked):
        assert working(level=level, carried=10, every_step=False).answer_rightly(0) == [asked]

    def test_option_no_negatives_asks_how_many_more_against(self):
        table = working(LOW, "single", LOW_PAIR, carried=30, no_negatives=True)
        table.answer(0, 2, 12)
        assert table.view(0).asking.turned_round
        assert table.answer_rightly(0) == [("score", "12 - 2", 10)]
        assert table.found(Score)[0].points == -10

    @pytest.mark.parametrize(("carried", "last"), [(-1, "score"), (0, "total")])
    def test_option_no_negatives_asks_no_total_that_starts_below_zero(self, carried, last):
        assert working(carried=carried, no_negatives=True).answer_rightly(0)[-1][0] == last

    def test_option_no_negatives_leaves_a_score_of_nought_the_usual_way_round(self):
        table = working(no_negatives=True)
        table.answer(0, 12, 24, 24)
        assert not table.view(0).asking.turned_round


class TestNeighbourCheck:
    def test_each_child_sees_the_next_players_cards_and_claimed_score(self):
        neighbour = checking(12, 24, 3, 20, 30, carried=10).view(1).neighbour
        assert (neighbour.seat, neighbour.claim) == (0, 20)
        assert (neighbour.laid.call, neighbour.laid.group) == (Call.TIC, cards(STARS))

    @pytest.mark.parametrize(("silent", "checked"), [(None, [1, 2, 0]), (1, [2, 2, 0])])
    def test_the_next_player_is_the_next_with_a_claim(self, silent, checked):
        table = ArithmeticTable(3).skip_turns()
        table.play("move_on")
        for seat in set(table.seats) - {silent}:
            table.answer_rightly(seat)
        if silent:
            table.play("move_on")
        assert [table.view(seat).neighbour.seat for seat in table.seats] == checked

    @pytest.mark.parametrize("said", [20, 21, 7])
    def test_agreeing_or_not_is_recorded_apart_from_attempts(self, said):
        table = checking(12, 24, 3, 20)
        before = table.view(0)
        assert table.play("check", 1, said=said) == (NeighbourCheck(1, 20, 21, said),)
        assert replace(table.view(0), seats=before.seats) == before
        assert (table.view(1).neighbour, table.view(1).result) == (None, None)
        with refused("already_done"):
            table.play("check", 1, said=said)

    def test_any_claim_can_be_agreed_with(self):
        table = checking(999, 1998, 3, 1995)
        with refused("absurd"):
            table.play("check", 1, said=1996)
        assert table.play("check", 1, said=1995) == (NeighbourCheck(1, 1995, 21, 1995),)

    def test_how_the_check_is_worded_does_not_give_a_wrong_claim_away(self):
        low = {"hand": LOW, "call": "single", "group": LOW_PAIR, "no_negatives": True}
        right, wrong = checking(2, 12, 10, **low), checking(2, 1, 1, **low)
        assert (right.view(1).neighbour.claim, right.view(1).neighbour.turned_round) == (-10, True)
        assert (wrong.view(1).neighbour.claim, wrong.view(1).neighbour.turned_round) == (1, False)

    def test_a_negative_claim_is_otherwise_shown_as_it_is(self):
        neighbour = checking(12, 24, 3, 21).view(0).neighbour
        assert (neighbour.claim, neighbour.turned_round) == (-15, False)

    def test_a_bot_is_checked_but_checks_nobody(self):
        table = ArithmeticTable((Entrant(), Entrant(Strength.SHARP))).skip_turns()
        table.play("move_on")
        table.answer_rightly(0)
        table.run_bots()
        assert (table.view(0).neighbour.seat, table.view(1).neighbour) == (1, None)

    def test_option_neighbour_check_off(self):
        assert checking(12, 24, 3, 20).phase is Phase.CHECK
        assert checking(12, 24, 3, 20, neighbour_check=False).phase is Phase.REVEAL


class TestReveal:
    def test_right_working_earns_a_star_and_the_true_scores(self):
        table = revealed(12, 24, 3, 21, 31, carried=10)
        result = table.view(0).result
        assert (result.star, result.scores, result.totals) == (True, (21, -15), (31, -15))
        assert table.state.over

    def test_a_child_sees_their_steps_marked_but_no_answers_until_corrections_close(self):
        view = revealed(13, 26, 3, 22).view(0)
        assert [mark.answer.correct for mark in view.marks] == [False, True, True, False]
        assert (view.asking.name, view.result) == ("group", None)

    def test_each_wrong_step_has_one_correction_which_is_not_a_first_try(self):
        table = revealed(13, 26, 3, 22)
        table.wait(700)
        assert table.play("correct", 0, question="group", said=11) == (
            Attempt(0, "group", Sum.of(5, 4, 3), 11, False, 700),
        )
        for name in ("group", "double"):
            with refused("not_asked"):
                table.play("correct", 0, question=name, said=12)
        assert table.view(0).result is None
        (attempt,) = table.play("correct", 0, question="score", said=23)
        assert attempt.correct
        marks = table.view(0).marks
        assert [mark.correction and mark.correction.said for mark in marks] == [11, None, None, 23]
        assert table.state.over

    def test_corrected_working_earns_no_star(self):
        table = revealed(12, 24, 3, 20)
        table.play("correct", 0, question="score", said=21)
        assert not table.view(0).result.star

    def test_the_scoreboard_uses_the_true_score_whatever_was_answered(self):
        table = revealed(13, 26, 3, 99, 100, carried=10)
        table.play("close", 0)
        assert table.view(0).result.totals == (31, -15)
        assert [score.total for score in table.found(Score)] == [31, -15]

    def test_closing_shows_the_worked_answer_and_the_best_lay_down(self):
        table = revealed(0, call="single", every_step=False)
        table.play("close", 0)
        result = table.view(0).result
        assert [(str(step.question.sum), step.said) for step in result.worked] == [
            ("5 + 4 + 3", 12),
            ("2 + 1", 3),
            ("12 - 3", 9),
        ]
        assert (result.best.call, result.best_score) == (Call.TIC, 21)

    def test_the_table_cannot_tell_who_is_correcting(self):
        def third_seats_view(erring):
            table = ArithmeticTable(3, neighbour_check=False).skip_turns()
            table.play("move_on")
            table.answer(erring, 99)
            for seat in table.seats:
                table.answer_rightly(seat)
            assert table.phase is Phase.REVEAL
            return table.view(2)

        assert third_seats_view(0) == third_seats_view(1)

    def test_a_child_who_has_closed_has_finished_and_cannot_reopen(self):
        table = working(neighbour_check=False)
        table.answer(0, 12, 24, 3, 20)
        table.answer(1, 14)
        table.play("close", 0)
        finished = [table.game.rules.has_finished(table.state, seat) for seat in table.seats]
        assert finished == [True, False]
        assert table.view(0).result is not None
        with refused("not_asked"):
            table.play("correct", 0, question="score", said=21)
        with refused("already_done"):
            table.play("close", 0)
