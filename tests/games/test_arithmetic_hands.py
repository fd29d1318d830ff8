import csv
from pathlib import Path

import pytest

from games.arithmetic.hands import DECK, Call, Card, LayDown, best_lay_down, best_score, lay_downs
from games.chance import Dice
from tests.games.tables import cards

CASES = Path(__file__).parent / "cases" / "arithmetic-best-scores.csv"
ROWS = list(csv.DictReader(CASES.read_text().splitlines()))


@pytest.mark.parametrize("level", [1, 2, 3])
def test_best_scores_match_an_independent_calculation(level):
    assert len(ROWS) == 120
    assert {row["hand"]: best_score(cards(row["hand"]), level) for row in ROWS} == {
        row["hand"]: int(row[f"level_{level}"]) for row in ROWS
    }


def test_the_deck_has_one_card_for_each_number_shape_and_colour():
    assert sorted(map(str, DECK)) == sorted(
        f"{number}-{shape}-{colour}"
        for number in "12345"
        for shape in ("circle", "crescent", "triangle", "square", "star")
        for colour in ("violet", "blue", "yellow", "orange", "red")
    )


def test_a_card_is_worth_its_number_until_level_3_adds_shape_and_colour():
    card = Card.parse("2-square-violet")
    assert [card.worth(level) for level in (1, 2, 3)] == [2, 2, 7]
    ladder = "1-circle-red 1-crescent-orange 1-triangle-yellow 1-square-blue 1-star-violet"
    assert [card.parts for card in cards(ladder)] == [(1, n, 6 - n) for n in range(1, 6)]


@pytest.mark.parametrize("text", ["", "6-star-red", "5-red-star", "5-Star-red", "5-star"])
def test_only_a_card_in_the_deck_can_be_named(text):
    with pytest.raises(ValueError, match="is not a card"):
        Card.parse(text)


def test_there_are_three_levels():
    with pytest.raises(ValueError, match="level"):
        best_score(DECK[:5], 4)


def test_a_tic_is_doubled_before_the_cards_against_are_taken_off():
    tic = LayDown.parse("tic | 5-star-red 4-star-red 3-star-red | 2-circle-blue 1-square-yellow")
    assert (tic.score(2), tic.score(3)) == (21, 71)


def test_two_pairs_are_not_one_group():
    hand = cards("5-star-red 5-circle-blue 4-square-yellow 4-crescent-violet 1-triangle-orange")
    assert best_lay_down(hand, 2).group == hand[:2]
    assert best_score(hand, 2) == 10 - 9


def test_a_lay_down_reads_back_from_its_text():
    ways = list(lay_downs(DECK[:5], 2))
    assert {way.call for way in ways} == set(Call)
    assert [LayDown.parse(str(way)) for way in ways] == ways


@pytest.mark.parametrize(
    ("level", "negative_percent", "mean"), [(1, 12, 3.46), (2, 9, 4.92), (3, 18, 10.75)]
)
def test_a_sample_of_fresh_deals_scores_like_all_hands(level, negative_percent, mean):
    decks = [Dice("sample").shuffled(str(n), DECK) for n in range(60)]
    scores = [best_score(deck[n : n + 5], level) for deck in decks for n in range(0, 125, 5)]
    assert sum(scores) / len(scores) == pytest.approx(mean, rel=0.08)
    negatives = sum(score < 0 for score in scores)
    assert 100 * negatives / len(scores) == pytest.approx(negative_percent, abs=2)
