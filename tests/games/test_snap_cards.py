"""The deal, discarding, drawing and the targets in Snap It Up."""

from dataclasses import replace

import pytest

from games.facts import MissedChance
from games.snap.decks import DECKS
from games.snap.equations import can_make
from tests.games.tables import SnapTable, refused

both_games = pytest.mark.parametrize("simplified", [False, True], ids=["race", "simplified"])


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_race_deals_out_every_card_and_turns_up_one_target(seats):
    table = SnapTable(seats)
    piles = [len(player.pile) for player in table.state.players]
    assert [len(table.hand(seat)) for seat in table.seats] == [3] * seats
    assert sum(piles) == 64 - 3 * seats
    assert max(piles) - min(piles) <= 1
    assert len({table.view(seat).target for seat in table.seats}) == 1


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_simplified_game_has_one_pool_and_a_target_each(seats):
    table = SnapTable(seats, simplified=True)
    assert [len(table.hand(seat)) for seat in table.seats] == [3] * seats
    assert len(table.state.pool) == 64 - 3 * seats
    assert len({table.view(seat).target for seat in table.seats}) == seats


def test_option_deck():
    table = SnapTable(deck="tens")
    assert table.view(0).wild_values == tuple(range(10, 101, 10))
    assert table.view(0).target.value % 10 == 0


def test_a_discard_is_replaced_from_the_seats_own_pile():
    table = SnapTable(3)
    before = table.state.players[1]
    table.discard(1)
    after = table.state.players[1]
    assert after.hand == (*before.hand[1:], before.pile[0])
    assert after.discards == before.hand[:1]


def test_only_a_card_in_the_hand_can_be_discarded():
    table = SnapTable()
    with refused("not_in_hand"):
        table.play("discard", 0, card=table.view(1).hand[0].id, target=table.state.target)


@pytest.mark.parametrize(
    ("piles", "discards", "source"),
    [
        ([5, 1, 9, 9], [9, 9, 9, 0], (1, "pile")),
        ([9, 0, 9, 9], [2, 9, 9, 0], (0, "discards")),
        ([2, 0, 3, 5], [0, 9, 9, 9], (3, "pile")),
        ([0, 0, 0, 0], [0, 2, 5, 9], (3, "discards")),
        ([0, 0, 0, 0], [0, 9, 5, 2], (1, "discards")),
    ],
    ids=["own pile", "right-hand discards", "largest pile", "largest discards", "own discards"],
)
def test_drawing_order_with_the_oldest_discard_first(piles, discards, source):
    table = SnapTable(4)
    loose = [card for player in table.state.players for card in player.pile]
    for seat in table.seats:
        table.state = table.state.with_player(
            seat,
            pile=tuple(loose.pop() for _ in range(piles[seat])),
            discards=tuple(loose.pop() for _ in range(discards[seat])),
        )
    expected = getattr(table.state.players[source[0]], source[1])[0]
    table.discard(1)
    assert table.view(1).hand[-1].id == expected


def test_the_first_seats_right_hand_neighbour_is_the_last():
    table = SnapTable(3)
    oldest = table.view(2).hand[0]
    for seat in (1, 2, 2):
        table.discard(seat)
    table.state = table.state.with_player(0, pile=())
    table.discard(0)
    assert table.view(0).hand[-1] == oldest


def test_simplified_discards_go_to_random_places_in_the_pool():
    table = SnapTable(simplified=True)
    places = set()
    for _ in range(30):
        card = table.view(0).hand[0].id
        table.discard(0)
        places.add((table.view(0).hand[-1].id, *table.state.pool).index(card))
    assert len(places) > 15


@pytest.mark.parametrize(
    ("hand", "addition_only", "missed"),
    [
        ([9, 3, 20], False, True),
        ([9, 3, 20], True, False),
        ([9, 1, 20], False, False),
        ([19, None, 20], False, True),
    ],
)
def test_discarding_from_a_hand_that_could_make_the_target_is_a_missed_chance(
    hand, addition_only, missed
):
    table = SnapTable(addition_only=addition_only)
    table.stack(0, hand, 6)
    assert table.discard(0) == ((MissedChance(0, tuple(hand), 6),) if missed else ())


def test_a_discard_is_judged_by_the_target_the_child_saw_and_spares_the_new_one():
    table = SnapTable()
    seen = table.stack(1, [4, 2, 1], 6)
    table.claim(1, "4 + 2")
    table.give(0, [9, 3, 20])
    assert table.discard(0, seen) == (MissedChance(0, (9, 3, 20), 6),)
    assert table.state.discarded == 0


@pytest.mark.parametrize("seats", [2, 3])
def test_a_target_that_outlasts_eight_discards_a_seat_goes_under_the_pile(seats):
    table = SnapTable(seats)
    for _ in range(2):
        target = table.state.target
        for count in range(8 * seats):
            assert table.state.target == target
            table.discard(count % 2)
        assert table.state.targets[-1] == target != table.state.target
        assert table.view(0).event.kind == "new_target"


def test_a_child_may_swap_their_own_target_after_eight_discards():
    table = SnapTable(simplified=True)
    target = table.view(0).target.id
    for _ in range(8):
        assert not table.view(0).can_swap
        with refused("too_soon_to_swap"):
            table.play("swap", 0, target=target)
        table.discard(0)
    assert (table.view(0).can_swap, table.view(1).can_swap) == (True, False)
    with refused("too_soon_to_swap"):
        table.play("swap", 0, target=table.view(1).target.id)
    table.play("swap", 0, target=target)
    assert table.state.targets[-1] == target != table.view(0).target.id
    assert not table.view(0).can_swap


def test_the_race_has_no_swap():
    table = SnapTable()
    for _ in range(8):
        table.discard(0)
    with refused("too_soon_to_swap"):
        table.play("swap", 0, target=table.state.target)


@both_games
def test_a_target_that_no_cards_can_make_is_never_played_for(simplified):
    table = SnapTable(simplified=simplified, addition_only=True)
    seen = set()
    for _ in range(26):
        seen.add(table.view(0).target.value)
        seen.add(table.view(1).target.value)
        table.play("move_on")
    assert seen == set(range(2, 21))
    assert [table.state.deck.targets[target] for target in table.state.retired] == [1]


def test_a_target_leaves_as_soon_as_the_cards_that_could_make_it_are_set_aside():
    table = SnapTable(simplified=True, addition_only=True, deck="within-10")
    nought = table.stack(1, [5, 6, 7], 0)
    table.stack(0, [0, 0, 3], 3)
    pool = tuple(card for card in table.state.pool if table.state.deck.cards[card] is not None)
    table.state = replace(table.state, pool=pool)
    table.claim(0, "0 + 3")
    assert nought in table.state.retired
    assert table.view(1).target.value != 0


def test_a_round_with_no_targets_left_ends():
    table = SnapTable()
    table.state = replace(table.state, targets=())
    table.snap(1)
    assert (table.state.over, table.view(0).winners) == (True, (1,))


def can_be_made(table, seat):
    view = table.view(seat)
    only_adding = view.options.addition_only
    return can_make(
        table.hand(seat), view.target.value, view.wild_values, addition_only=only_adding
    )


@pytest.mark.parametrize("deck", DECKS)
def test_option_friendly_deal_gives_hands_that_can_make_their_targets(deck):
    def made(**options):
        found = []
        for seed in range(20):
            table = SnapTable(seed=str(seed), simplified=True, deck=deck, **options)
            for step in (table.discard, table.snap, table.discard, table.discard):
                found.append(can_be_made(table, 0))
                step(0)
        return found

    assert all(made(friendly_deal=True))
    assert made().count(False) > 20


def test_a_friendly_deal_takes_the_top_card_when_none_would_help():
    table = SnapTable(simplified=True, friendly_deal=True, addition_only=True)
    table.stack(0, [20, 19, 18], 1)
    pool = table.state.pool

    table.discard(0)

    assert table.state.players[0].hand[-1] == pool[0]
