import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.operations.demo.child import SimulatedChild
from classroom.play import flow, presence, records, seating
from classroom.play.models import Attempt, Score, Seat
from classroom.play.standing import standings
from games.arithmetic.hands import LayDown
from games.arithmetic.state import Phase
from games.chance import Dice
from games.engine import Refused
from tests.play.tables import Playing, assign


def test_scores_carry_from_round_to_round_to_a_standing(school_class, ana, ben):
    table = Playing(assign(school_class, rounds=3, table_size=3, level=2), ana, ben)
    totals = [0, 0, 0]
    for number in (1, 2, 3):
        assert (table.round.number, table.state.turn) == (number, number - 1)
        table.play_round()
        for score in Score.objects.filter(seat__round=table.round):
            totals[score.seat.number] += LayDown.parse(score.lay_down).score(2)
            assert score.total == totals[score.seat.number]
        assert records.replay(table.round) == table.state
        table.go_on()

    table.table.refresh_from_db()
    assert table.table.finished_at is not None
    assert table.table.rounds.count() == 3
    places = standings("arithmetic", [table.table.pk])[table.table.pk]
    assert [place.total for place in places] == sorted(totals, reverse=True)


@pytest.mark.parametrize(
    ("game", "ranks"), [("snap", {0: 1, 1: 2, 2: 2}), ("arithmetic", {0: 3, 1: 1, 2: 1})]
)
def test_a_standing_goes_by_the_games_own_measure_and_shares_ties(school_class, ana, game, ranks):
    table = Playing(assign(school_class, game, table_size=3), ana)
    for seat, points in zip(table.round.seats.order_by("number"), (3, 5, 5), strict=True):
        Score.objects.create(seat=seat, points=points, total=points, won=seat.number == 0)
    places = standings(game, [table.table.pk])[table.table.pk]
    assert {place.seat.number: place.rank for place in places} == ranks


def test_the_next_round_waits_a_while_for_a_slow_reader(school_class, ana, ben):
    table = Playing(assign(school_class, "snap", rounds=2), ana, ben)
    with pytest.raises(Refused, match="not_now"):
        flow.mark_ready([ana], table.round.pk)
    table.play_round()
    flow.mark_ready([ana], table.round.pk)
    table.wait(85)
    assert table.round.number == 1
    table.wait(5)
    assert table.round.number == 2


def test_no_round_is_dealt_until_somebody_wants_it(school_class, ana, ben):
    table = Playing(assign(school_class, "snap", rounds=2), ana, ben)
    table.play_round()
    table.wait(3600)
    flow.tend(table.table.pk, table.now)
    assert table.round.number == 1


def test_a_child_who_is_away_holds_nobody_up_in_the_next_round(school_class, ana, ben):
    table = Playing(assign(school_class, rounds=2), ana, ben)
    presence.leave([ben], "", table.now)
    table.play_round()
    flow.mark_ready([ana], table.round.pk)
    table.wait(10)
    assert (table.round.number, table.view(ana).turn) == (2, 0)
    assert [player.away for player in table.state.players] == [False, True]


def test_the_last_child_present_keeps_their_place(school_class, ana):
    table = Playing(assign(school_class), ana)
    presence.leave([ana], "", table.now)
    assert not table.state.players[0].away


def test_ending_a_session_keeps_what_was_played(school_class, ana, ben):
    table = Playing(assign(school_class, rounds=5), ana, ben)
    table.play_until(lambda state: state.phase is Phase.WORKING)
    table.move(ana, "answer", question=table.view(ana).asking.name, said=1)
    for _ in range(2):
        flow.end_session(table.assignment.pk, table.now)
    table.go_on()

    assert table.state.over
    assert (Attempt.objects.count(), Score.objects.count(), Seat.objects.count()) == (1, 2, 2)
    assert table.round.moves.filter(kind="end_now").count() == 1


@pytest.mark.parametrize("phase", [Phase.LAY_DOWN, Phase.WORKING])
def test_the_first_to_move_after_a_long_pause_costs_the_others_nothing(
    school_class, ana, ben, phase
):
    table = Playing(assign(school_class, neighbour_check=False), ana, ben)
    table.play_until(lambda state: state.phase is phase)
    table.wait(600)
    while table.view(ana).seats[0].awaited:
        table.submit(ana, SimulatedChild().choose(table.view(ana), Dice("pause")))
    table.wait(170)
    assert (table.state.phase, table.state.players[1].away) == (phase, False)
    table.wait(11)
    assert table.state.players[1].away


@pytest.mark.parametrize("pressed_next", [False, True])
def test_signing_out_between_rounds_holds_nobody_up(client, school_class, ana, ben, pressed_next):
    table = Playing(assign(school_class, rounds=2), ana, ben)
    table.play_round()
    if pressed_next:
        flow.mark_ready([ben], table.round.pk)
    client.force_login(ben)
    client.post(reverse("people:logout"))
    flow.mark_ready([ana], table.round.pk)
    table.wait(0)
    assert (table.round.number, table.state.players[1].away) == (2, True)


def test_signing_out_while_the_table_gathers_holds_nobody_up(client, school_class, ana, ben):
    assignment = assign(school_class)
    seating.arrive([ana], assignment.pk, timezone.now())
    client.force_login(ana)
    client.post(reverse("people:logout"))
    table = Playing(assignment, ben)
    assert [player.away for player in table.state.players] == [True, False]


def test_a_child_who_sat_out_a_whole_round_starts_the_next_away(school_class, ana, ben):
    table = Playing(assign(school_class, "snap", rounds=2, simplified=True, play_on=True), ana, ben)
    while not (view := table.view(ana)).finished:
        table.submit(ana, SimulatedChild(slip_percent=0).choose(view, Dice(str(table.state.moves))))
        table.wait(1)
    flow.mark_ready([ana], table.round.pk)
    table.wait(120 + 90)
    assert (table.round.number, table.state.players[1].away) == (2, True)


def test_only_the_device_last_played_on_gives_up_a_childs_seat(school_class, ana, ben):
    table = Playing(assign(school_class), ana, ben)
    forgotten, in_use = Client(), Client()
    for device in (forgotten, in_use):
        device.force_login(ana)
        device.post(reverse("play:arrive", args=[table.assignment.pk]))
    forgotten.post(reverse("people:logout"))
    assert not table.state.players[0].away
    in_use.post(reverse("people:logout"))
    assert table.state.players[0].away


def test_a_child_who_returns_does_not_wait_for_one_who_left_after_them(school_class, ana, ben):
    table = Playing(assign(school_class), ana, ben)
    for child in (ana, ben):
        presence.leave([child], "", table.now)
    presence.come_back([ana], table.assignment.pk, "a new sign-in", table.now)
    assert [player.away for player in table.state.players] == [False, True]
