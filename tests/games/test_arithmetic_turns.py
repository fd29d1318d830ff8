from dataclasses import astuple, replace

import pytest

from games.arithmetic.state import Phase
from tests.games.tables import ArithmeticTable, refused


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_each_player_gets_five_cards_and_one_is_turned_up(seats):
    table = ArithmeticTable(seats)
    assert [len(table.view(seat).hand) for seat in table.seats] == [5] * seats
    assert table.view(0).face_up is not None
    assert table.view(0).deck_size == 125 - 5 * seats - 1


def test_the_seed_decides_the_deal():
    assert ArithmeticTable(seed="a").state == ArithmeticTable(seed="a").state
    assert ArithmeticTable(seed="a").view(0).hand != ArithmeticTable(seed="b").view(0).hand


def test_the_first_turn_moves_one_seat_on_each_round():
    assert [ArithmeticTable(3, number=n).view(0).turn for n in (1, 2, 3, 4)] == [0, 1, 2, 0]


def test_a_turn_takes_the_face_up_card_then_discards_face_up():
    table = ArithmeticTable()
    before = table.view(0)
    table.play("take", 0, source="face_up")
    assert table.view(0).hand == (*before.hand, before.face_up)
    table.play("discard", 0, card=str(before.hand[0]))
    after = table.view(0)
    assert after.hand == (*before.hand[1:], before.face_up)
    assert (after.face_up, after.deck_size, after.turn) == (before.hand[0], before.deck_size, 1)


def test_a_card_taken_from_the_deck_is_seen_only_by_its_taker():
    table = ArithmeticTable()
    top, before = table.state.deck[-1], table.view(1)
    table.play("take", 0, source="deck")
    assert table.view(0).taken == top
    after = table.view(1)
    assert (after.taken, after.face_up) == (None, before.face_up)
    assert (after.deck_size, after.seats[0].cards) == (before.deck_size - 1, 6)


@pytest.mark.parametrize("source", ["deck", "face_up"])
def test_the_card_just_taken_may_be_discarded(source):
    table = ArithmeticTable()
    hand = table.view(0).hand
    table.play("take", 0, source=source)
    taken = table.view(0).taken
    table.play("discard", 0, card=str(taken))
    assert (table.view(0).hand, table.view(0).face_up) == (hand, taken)


def test_a_turn_is_one_take_then_one_discard_from_the_hand():
    table = ArithmeticTable()
    with refused("take_first"):
        table.play("discard", 0, card=str(table.view(0).hand[0]))
    table.play("take", 0, source="deck")
    with refused("discard_first"):
        table.play("take", 0, source="deck")
    with refused("discard_first"):
        table.play("knock", 0)
    with refused("not_in_hand"):
        table.play("discard", 0, card=str(table.view(1).hand[0]))


def test_only_the_seat_whose_turn_it_is_may_move():
    table = ArithmeticTable()
    assert [table.view(seat).can_knock for seat in table.seats] == [True, False]
    with refused("not_your_turn"):
        table.play("take", 1, source="deck")
    with refused("not_your_turn"):
        table.play("knock", 1)
    table.play("take", 0, source="deck")
    with refused("not_your_turn"):
        table.play("discard", 1, card=str(table.view(1).hand[0]))


@pytest.mark.parametrize("seats", [2, 5])
def test_after_a_knock_everyone_else_has_one_more_turn(seats):
    table = ArithmeticTable(seats)
    table.take_and_throw_back()
    table.play("knock", 1)
    assert (table.view(0).knocker, table.view(0).last_lap) == (1, True)
    played = []
    while table.phase is Phase.TURNS:
        played.append(table.view(0).turn)
        table.take_and_throw_back()
    assert played == [*range(2, seats), 0]
    assert table.phase is Phase.LAY_DOWN


def test_there_is_only_one_knock():
    table = ArithmeticTable()
    table.play("knock", 0)
    assert not table.view(1).can_knock
    with refused("last_lap"):
        table.play("knock", 1)


def test_with_no_knock_in_ten_laps_the_next_is_the_last():
    table = ArithmeticTable(3, number=2)
    for _ in range(30):
        assert not table.view(0).last_lap
        table.take_and_throw_back()
    assert table.view(0).last_lap
    with refused("last_lap"):
        table.play("knock", 1)
    for _ in range(3):
        table.take_and_throw_back()
    assert table.phase is Phase.LAY_DOWN


def test_an_empty_deck_is_refilled_from_all_discards_but_the_top_one():
    table = ArithmeticTable()
    pile = table.state.deck + table.state.discards
    table.state = replace(table.state, deck=(), discards=pile)
    table.play("take", 0, source="deck")
    refilled = (*table.state.deck, table.state.taken)
    assert table.state.discards == pile[-1:]
    assert sorted(refilled, key=str) == sorted(pile[:-1], key=str)
    assert refilled != pile[:-1]


def test_option_laps_before_a_knock():
    table = ArithmeticTable(laps_before_knock=2)
    for _ in range(4):
        assert not table.view(table.state.turn).can_knock
        with refused("too_soon_to_knock"):
            table.play("knock", table.state.turn)
        table.take_and_throw_back()
    table.play("knock", 0)
    assert table.view(1).knocker == 0


def test_turns_are_untimed_by_default():
    table = ArithmeticTable()
    table.wait(10**7)
    assert table.game.deadline(table.state) is None
    with refused("not_now"):
        table.play("time_out")


def test_option_turn_time_limit_covers_the_whole_turn_and_restarts_with_the_next():
    table = ArithmeticTable(turn_seconds=20)
    table.wait(15_000)
    table.play("take", 0, source="deck")
    table.wait(4_999)
    assert table.game.deadline(table.state) == 20_000
    with refused("not_now"):
        table.play("time_out")
    table.tick()
    assert (table.view(0).turn, table.game.deadline(table.state)) == (1, 40_000)


@pytest.mark.parametrize("source", [None, "deck", "face_up"])
@pytest.mark.parametrize("kind", ["time_out", "move_on"])
def test_a_turn_cut_short_leaves_the_hand_as_it_was(kind, source):
    table = ArithmeticTable(turn_seconds=20)
    hand = table.view(0).hand
    if source:
        table.play("take", 0, source=source)
    table.wait(20_000)
    table.play(kind)
    assert (table.view(0).hand, table.view(0).turn) == (hand, 1)
    assert table.view(0).face_up is not None


def test_the_table_sees_each_move_of_a_turn():
    table, seen = ArithmeticTable(), []
    for kind, seat, data in (
        ("take", 0, {"source": "face_up"}),
        ("discard", 0, {"card": str(table.view(0).hand[0])}),
        ("knock", 1, {}),
        ("move_on", None, {}),
    ):
        table.play(kind, seat, **data)
        seen.append(astuple(table.view(1).event))
    assert seen == [(1, "take_face_up", 0), (2, "discard", 0), (3, "knock", 1), (4, "pass", 0)]


def test_nobody_is_offered_a_turn_once_the_round_has_been_ended():
    table = ArithmeticTable()
    table.play("end_now")
    assert (table.view(0).turn, table.view(0).can_knock) == (None, False)
