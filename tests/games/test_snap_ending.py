"""How a round of Snap It Up ends, and the table moves."""

import pytest

from games.engine import Actor, Entrant, Move, Strength
from games.facts import Score
from tests.games.tables import CHILD, SnapTable, refused

both_games = pytest.mark.parametrize("simplified", [False, True], ids=["race", "simplified"])


def playing_on(seats=3, **options):
    """Seat 0 won at 30 seconds."""
    table = SnapTable(seats, simplified=True, play_on=True, **options)
    table.wait(30_000)
    for _ in range(3):
        table.snap(0)
    return table


def test_a_round_ends_after_200_moves_without_a_correct_equation():
    table = SnapTable()
    table.discard(0)
    table.snap(1)
    table.snap(0, right=False)
    for _ in range(198):
        table.discard(0)
    assert not table.state.over
    table.discard(1)
    assert (table.state.over, table.view(0).winners) == (True, (1,))


@both_games
def test_a_round_ended_early_goes_to_the_most_correct_equations_and_ties_share(simplified):
    table = SnapTable((CHILD, Entrant(total=4), CHILD), simplified=simplified)
    for seat, right in ((0, False), (0, False), (1, True), (2, True), (2, False)):
        table.snap(seat, right)
    assert table.play("end_now") == (
        Score(0, 0, 0, False),
        Score(1, 1, 5, True),
        Score(2, 1, 1, True),
    )


def test_nobody_wins_a_round_without_a_correct_equation():
    assert [score.won for score in SnapTable().play("end_now")] == [False, False]


def test_rounds_are_untimed_by_default():
    table = SnapTable()
    table.wait(10**7)
    assert table.game.deadline(table.state) is None
    with refused("not_now"):
        table.play("time_out")


@both_games
def test_option_round_time_limit(simplified):
    table = SnapTable(simplified=simplified, round_seconds=60)
    table.wait(59_999)
    table.snap(1)
    assert table.view(0).ends_at == table.game.deadline(table.state) == 60_000
    with refused("not_now"):
        table.play("time_out")
    assert [score.won for score in table.tick()] == [False, True]
    assert table.game.deadline(table.state) is None


class TestPlayOn:
    def test_the_others_have_two_minutes_after_the_winner(self):
        table = playing_on()
        assert [table.view(seat).finished for seat in table.seats] == [True, False, False]
        assert (table.view(1).winners, table.found(Score)) == ((0,), [])
        table.wait(50_000)
        for _ in range(3):
            table.snap(1)
        assert table.game.deadline(table.state) == 150_000
        scores = table.tick()
        assert [(s.points, s.won) for s in scores] == [(3, True), (3, False), (0, False)]

    def test_a_seat_that_has_finished_plays_no_more(self):
        table = playing_on()
        assert (table.view(0).hand, table.view(0).target) == ((), None)
        finished = [table.game.rules.has_finished(table.state, seat) for seat in table.seats]
        assert finished == [True, False, False]
        with refused("already_done"):
            table.play("discard", 0, card=0, target=0)

    @pytest.mark.parametrize(("limit", "ends_at"), [(60, 60_000), (600, 150_000)])
    def test_it_never_runs_past_the_round_time_limit(self, limit, ends_at):
        assert playing_on(round_seconds=limit).view(1).ends_at == ends_at

    def test_it_ends_when_every_child_has_finished_without_waiting_for_bots(self):
        table = playing_on((CHILD, CHILD, Entrant(Strength.GENTLE)))
        for _ in range(3):
            assert not table.state.over
            table.snap(1)
        assert table.state.over

    def test_it_does_not_wait_for_a_child_who_is_away(self):
        table = playing_on()
        table.play("away", 1)
        assert not table.state.over
        table.play("away", 2)
        assert table.state.over

    @pytest.mark.parametrize("kind", ["move_on", "end_now"])
    def test_the_teacher_can_cut_it_short(self, kind):
        assert [score.won for score in playing_on().play(kind)] == [True, False, False]


@both_games
def test_a_seat_that_is_away_sits_out_and_keeps_its_cards_and_equations(simplified):
    table = SnapTable(simplified=simplified)
    table.snap(0)
    before = table.view(0)
    table.play("away", 0)
    assert table.view(1).seats[0].away
    assert table.game.deadline(table.state) is None
    data = {"card": before.hand[0].id, "target": before.target.id}
    for actor in (Actor.PLAYER, Actor.BOT):
        with refused("not_allowed"):
            table.apply(Move("discard", 0, data, by=actor))
    table.wait(60_000)
    table.play("back", 0)
    assert table.view(0) == before
    table.wait(2_000)
    assert table.snap(0)[1].took_ms == 2_000


@both_games
def test_moving_on_gives_everybody_a_new_target(simplified):
    table = SnapTable(simplified=simplified)
    old = {table.view(seat).target.id for seat in table.seats}
    assert table.play("move_on") == ()
    assert old.isdisjoint(table.view(seat).target.id for seat in table.seats)
    assert set(table.state.targets[-len(old) :]) == old


@pytest.mark.parametrize("kind", ["away", "back", "move_on", "end_now", "time_out"])
def test_no_table_move_happens_once_the_round_is_over(kind):
    table = SnapTable()
    table.play("end_now")
    with refused("round_over"):
        table.play(kind, 0)
