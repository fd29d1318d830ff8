"""Equations, the calls, the check at "Up", late claims and hints."""

from dataclasses import replace

import pytest

from games.facts import Attempt, Equation, Score
from games.sums import Sum
from tests.games.tables import SnapTable, refused

both_games = pytest.mark.parametrize("simplified", [False, True], ids=["race", "simplified"])


def holding(hand, target, **options):
    table = SnapTable(**options)
    table.stack(0, hand, target)
    return table


def marks(table, seat):
    return [equation.right for equation in table.view(seat).equations]


class TestEquations:
    @pytest.mark.parametrize(
        ("hand", "text"),
        [
            ([2, 4, 9], "4 + 2"),
            ([2, 8, 9], "8 - 2"),
            ([2, 5, 9], "2 - 5 + 9"),
            ([2, 1, 9], "9 - 2 - 1"),
            ([2, None, 9], "9 - [3]"),
            ([None, None, None], "[20] - [15] + [1]"),
        ],
    )
    def test_two_or_three_cards_with_any_signs_and_any_wilds(self, hand, text):
        table = holding(hand, 6)
        table.wait(4_200)
        equation, attempt = table.claim(0, text)
        assert equation == Equation(0, Sum.parse(text), 6, True, False)
        assert attempt == Attempt(0, "equation", Sum.parse(text), 6, True, 4_200)
        assert (equation.correct, attempt.correct) == (True, True)

    def test_wrong_arithmetic_is_a_legal_move(self):
        facts = holding([2, 8, 9], 6).claim(0, "2 - 8")
        assert [fact.correct for fact in facts] == [False, False]

    def test_one_card_alone_is_not_an_equation(self):
        with refused("two_or_three_cards"):
            holding([6, 4, 9], 6).claim(0, "6")

    @pytest.mark.parametrize(
        ("deck", "value"), [("within-20", 0), ("within-20", 21), ("within-10", 11), ("tens", 15)]
    )
    def test_a_wild_must_be_a_value_that_the_deck_has(self, deck, value):
        with refused("not_a_wild_value"):
            holding([None, 10], 10, deck=deck).claim(0, f"10 + [{value}]")

    @pytest.mark.parametrize(
        ("change", "reason"),
        [
            (lambda a, b, _: [a | {"minus": True}, b], "first_card_is_added"),
            (lambda a, b, _: [a, a], "malformed"),
            (lambda a, b, _: [a | {"value": 4}, b], "malformed"),
            (lambda a, b, _: [a, b | {"value": None}], "not_a_wild_value"),
            (lambda a, b, _: [a, b | {"value": True}], "not_a_wild_value"),
            (lambda a, b, theirs: [a | {"card": theirs}, b], "not_in_hand"),
        ],
    )
    def test_what_the_rules_forbid_is_refused(self, change, reason):
        table = holding([2, None, 9], 6)
        terms = change(*table.terms(0, "2 + [4]"), table.view(1).hand[0].id)
        with refused(reason):
            table.play("claim", 0, terms=terms, target=table.state.target)

    def test_option_addition_only(self):
        table = holding([2, 8, 4], 6, addition_only=True)
        with refused("addition_only"):
            table.claim(0, "8 - 2")
        assert table.claim(0, "4 + 2")[0].correct

    @both_games
    def test_a_claim_takes_the_target_turns_up_the_next_and_refills_the_hand(self, simplified):
        table = holding([2, 4, 9], 6, simplified=simplified)
        before, upcoming = table.view(0), table.state.targets[0]
        theirs = table.view(1).target
        table.claim(0, "2 + 4")
        after = table.view(0)
        assert after.target.id == upcoming
        assert (len(after.hand), set(after.hand) & set(before.hand)) == (3, {before.hand[2]})
        assert table.view(1).target == (theirs if simplified else after.target)


class TestUp:
    @both_games
    def test_snap_it_up_wins_if_all_three_are_right(self, simplified):
        table = SnapTable(simplified=simplified)
        heard = []
        for _ in range(3):
            table.snap(1)
            view = table.view(0)
            heard.append((view.event.kind, view.event.seat, view.seats[1].calls))
        assert heard == [("snap", 1, 1), ("it", 1, 2), ("up", 1, 3)]
        assert table.found(Score) == [Score(0, 0, 0, False), Score(1, 3, 3, True)]
        assert (table.state.over, table.view(0).winners, table.view(0).ends_at) == (
            True,
            (1,),
            None,
        )

    @both_games
    def test_until_up_no_screen_shows_whether_an_equation_is_right(self, simplified):
        right, wrong = (holding([2, 4, 9], 6, simplified=simplified) for _ in range(2))
        right.claim(0, "4 + 2")
        wrong.claim(0, "4 - 2")
        assert right.view(1) == wrong.view(1)
        assert replace(right.view(0), equations=()) == replace(wrong.view(0), equations=())
        assert marks(right, 0) == marks(wrong, 0) == [None]

    def failed(self, rights=(True, False, False), **options):
        table = SnapTable(**options)
        for right in rights:
            table.snap(0, right)
        return table

    @both_games
    def test_after_a_failed_up_right_equations_stand_and_the_rest_go_back(self, simplified):
        table = self.failed(simplified=simplified)
        state, player = table.state, table.state.players[0]
        _, second, third = player.claims
        assert not state.over
        assert marks(table, 0) == [True, False, False]
        assert [equation.held for equation in table.view(0).equations] == [True, False, False]
        assert state.targets[-2:] == (second.target, third.target)
        returned = state.pool + player.hand if simplified else player.discards
        assert set(second.cards + third.cards) <= set(returned)
        assert (len(player.hand), table.view(0).seats[0].calls) == (3, 1)

    def test_after_a_failed_up_the_next_call_follows_the_new_count(self):
        table = self.failed()
        table.wait(3_000)
        table.snap(0)
        assert (table.view(1).event.kind, table.view(1).seats[0].calls) == ("it", 2)
        table.snap(0)
        assert table.view(1).winners == (0,)

    def test_after_a_failed_up_the_others_see_only_keep_playing(self):
        one_wrong, all_wrong = self.failed((True, True, False)), self.failed((False,) * 3)
        assert one_wrong.view(1).event.kind == "keep_playing"
        assert one_wrong.view(1).event == all_wrong.view(1).event
        assert one_wrong.view(1).seats == all_wrong.view(1).seats

    def test_after_a_failed_up_that_seat_alone_is_paused_and_checked_at_once(self):
        table = self.failed()
        assert (table.view(0).outcome, table.view(0).paused_until) == ("failed_up", 3_000)
        table.snap(1, right=False)
        assert marks(table, 1) == [None]
        table.wait(3_000)
        target = table.state.target
        table.snap(0, right=False)
        assert (marks(table, 0)[-1], table.state.target) == (False, target)

    def test_at_the_end_each_child_sees_their_own_equations_marked(self):
        table = SnapTable()
        table.snap(0, right=False)
        table.snap(0)
        assert table.view(0).points is None
        for _ in range(3):
            table.snap(1)
        assert (marks(table, 0), table.view(0).points) == ([False, True], 1)
        assert marks(table, 1) == [True] * 3
        assert [equation.seat for equation in table.found(Equation)] == [0, 0, 1, 1, 1]


class TestCheckedAtOnce:
    @both_games
    def test_a_wrong_equation_leaves_target_and_hand_and_is_private(self, simplified):
        table = holding([2, 4, 9], 6, check_at_once=True, simplified=simplified)
        mine, theirs = table.view(0), table.view(1)
        table.claim(0, "9 - 2")
        assert (table.view(0).hand, table.view(0).target) == (mine.hand, mine.target)
        assert (marks(table, 0), table.view(0).outcome) == ([False], "wrong")
        assert table.view(1) == theirs

    def test_a_wrong_equation_pauses_the_seat_for_three_seconds(self):
        table = holding([2, 4, 9], 6, check_at_once=True)
        table.claim(0, "9 - 2")
        table.wait(2_999)
        with refused("paused"):
            table.claim(0, "4 + 2")
        with refused("paused"):
            table.discard(0)
        table.wait(1)
        table.claim(0, "4 + 2")
        assert (marks(table, 0), table.view(0).outcome) == ([False, True], "snap")

    def miss(self, table, text):
        facts = table.claim(0, text)
        table.wait(3_000)
        return facts

    def test_another_claim_with_the_same_hand_and_target_is_a_correction(self):
        table = holding([2, 4, 9], 6, check_at_once=True)
        self.miss(table, "9 - 2")
        self.miss(table, "9 - 4")
        table.stack(0, [2, 4, 8], 6)
        self.miss(table, "8 - 4")
        table.stack(0, [2, 4, 8], 7)
        self.miss(table, "8 - 4")
        assert [a.first_try for a in table.found(Attempt)] == [True, False, True, True]
        assert [e.first_try for e in table.found(Equation)] == [True, False, True, True]

    @pytest.mark.parametrize(
        ("hand", "addition_only", "hint"),
        [([3, 20, 9], False, [3, 9]), ([3, 20, 9], True, []), ([1, 20, 9], False, [])],
    )
    def test_two_misses_bring_a_hint_or_point_to_discarding(self, hand, addition_only, hint):
        table = holding(hand, 6, check_at_once=True, addition_only=addition_only)
        for _ in range(2):
            assert table.view(0).hint is None
            self.miss(table, "20 + 9")
        assert [card.value for card in table.view(0).hint] == hint
        assert table.view(1).hint is None
        table.give(0, [17])
        assert table.view(0).hint is None


class TestTooLate:
    def beaten(self, **options):
        """Seat 1 has just taken the 6 that seat 0 was looking at."""
        table = holding([2, 4, 9], 6, **options)
        seen = table.state.target
        table.give(1, [1, 5, 20])
        table.wait(5_000)
        table.claim(1, "1 + 5")
        table.wait(300)
        return table, seen

    @pytest.mark.parametrize("at_once", [False, True])
    @pytest.mark.parametrize(("text", "right"), [("2 + 4", True), ("9 - 2", False)])
    def test_it_is_marked_against_the_target_seen_and_costs_nothing(self, text, right, at_once):
        table, seen = self.beaten(check_at_once=at_once)
        before, theirs = table.view(0), table.view(1)
        assert table.claim(0, text, seen) == (
            Equation(0, Sum.parse(text), 6, True, True),
            Attempt(0, "equation", Sum.parse(text), 6, True, 5_300),
        )
        after = table.view(0)
        assert (after.hand, after.target, after.seats) == (before.hand, before.target, before.seats)
        assert (after.outcome, after.paused_until) == ("too_late", 0)
        assert marks(table, 0) == [right if at_once else None]
        assert table.view(1) == theirs

    def test_a_hint_never_gives_away_misses_that_have_not_been_marked(self):
        table, seen = self.beaten()
        table.claim(0, "9 - 2", seen)
        table.claim(0, "9 - 4", seen)
        table.stack(0, [2, 4, 9], 6)
        assert table.view(0).hint is None

    def test_it_is_timed_from_when_that_target_appeared_however_many_have_gone(self):
        table, seen = self.beaten()
        table.play("move_on")
        table.wait(700)
        assert table.claim(0, "2 + 4", seen)[1].took_ms == 6_000

    def test_a_claim_is_timed_from_the_newer_of_target_and_hand(self):
        table, _ = self.beaten(check_at_once=True)
        assert table.snap(0)[1].took_ms == 300
        table.wait(9_000)
        table.discard(0)
        table.wait(800)
        assert table.snap(0)[1].took_ms == 800

    def test_a_target_still_in_the_pile_cannot_be_named(self):
        table = SnapTable()
        table.give(0, [2, 4, 9])
        with refused("no_such_target"):
            table.claim(0, "2 + 4", table.state.targets[0])
        with refused("no_such_target"):
            table.discard(0, table.state.targets[0])

    def test_in_the_simplified_game_another_seats_target_cannot_be_named(self):
        table = SnapTable(simplified=True)
        theirs = table.view(1).target.id
        table.give(0, [2, 4, 9])
        for _ in ("while they have it", "and afterwards"):
            with refused("no_such_target"):
                table.claim(0, "2 + 4", theirs)
            table.play("move_on")

    def test_a_claim_is_not_refused_because_its_target_has_passed_to_another_seat(self):
        table = holding([2, 4, 9], 6, simplified=True)
        seen = table.view(0).target.id
        table.state = replace(table.state, targets=table.state.targets[:1])
        table.play("move_on")
        assert table.view(1).target.id == seen
        assert table.claim(0, "2 + 4", seen)[0].too_late

    @both_games
    def test_a_claim_within_ten_seconds_of_the_end_is_recorded_but_scores_nothing(self, simplified):
        table = SnapTable(simplified=simplified)
        table.wait(20_000)
        table.play("move_on")
        table.stack(0, [2, 4, 9], 6)
        table.wait(1_000)
        table.play("end_now")
        table.wait(10_000)
        equation, attempt = table.claim(0, "2 + 4")
        assert (equation.too_late, attempt.correct, attempt.took_ms) == (True, True, 11_000)
        assert (table.view(0).points, table.view(0).winners) == (0, ())
        with refused("round_over"):
            table.discard(0)
        table.wait(1)
        with refused("round_over"):
            table.claim(0, "2 + 4")
