from collections import Counter
from hashlib import sha256

from games.chance import Dice


def test_a_shuffle_orders_by_a_hash_of_seed_label_and_position():
    expected = sorted(range(20), key=lambda n: sha256(f"seed/deck/{n}".encode()).digest())
    assert list(Dice("seed").shuffled("deck", range(20))) == expected


def test_a_range_is_covered_evenly_with_both_ends():
    rolls = Counter(Dice("seed").between(str(n), 1, 6) for n in range(1200))
    assert sorted(rolls) == [1, 2, 3, 4, 5, 6]
    assert all(160 < count < 240 for count in rolls.values())


def test_percentages_run_from_never_to_always():
    times = {p: sum(Dice("seed").happens(str(n), p) for n in range(1000)) for p in (0, 30, 100)}
    assert times[0] == 0
    assert 250 < times[30] < 350
    assert times[100] == 1000


def test_dice_set_apart_do_not_carry_the_seed():
    dice = Dice("the secret")
    assert "secret" not in dice.apart("bot").seed
    assert dice.apart("one") != dice.apart("two")
