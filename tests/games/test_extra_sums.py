from collections import Counter
from itertools import accumulate

import pytest

from games import extra_sums
from games.arithmetic.hands import Card, shared
from games.arithmetic.state import Options as Arithmetic
from games.engine import Refused
from games.extra_sums import Kind, Laid, Puzzle
from games.snap.decks import DECKS
from games.snap.state import Options as Snap
from games.sums import Sum

LEVELS = [Arithmetic(level=level) for level in (1, 2, 3)]
SNAP_DECKS = [Snap(deck=deck) for deck in DECKS]


def sheet(options, seed="seed", length=96):
    return [extra_sums.deal(options, seed, number) for number in range(length)]


def puzzle_of(kind, written):
    return Puzzle(kind, tuple(map(Laid, Sum.parse(written).terms)))


@pytest.mark.parametrize("options", [Arithmetic(), Snap()], ids=["arithmetic", "snap"])
def test_the_seed_decides_the_sheet(options):
    assert sheet(options, length=8) == sheet(options, length=8)
    assert sheet(options, length=8) != sheet(options, "another", length=8)


@pytest.mark.parametrize("options", LEVELS + SNAP_DECKS, ids=str)
def test_sums_are_varied_and_never_one_number(options):
    puzzles = sheet(options)

    assert all(len(puzzle.sum.terms) >= 2 for puzzle in puzzles)
    assert {Kind.ADD, Kind.TAKE, Kind.MISSING} <= {puzzle.kind for puzzle in puzzles[:6]}
    assert len({puzzle.sum for puzzle in puzzles[:4]}) == 4
    assert len({puzzle.sum for puzzle in puzzles}) > 55
    for puzzle in puzzles:
        assert sum(term.wild for term in puzzle.sum.terms) == (puzzle.kind is Kind.MISSING)


@pytest.mark.parametrize("options", LEVELS, ids=str)
def test_arithmetic_deals_lay_downs_at_the_levels_values(options):
    puzzles = sheet(options)

    for puzzle in puzzles:
        faces = [card.face for card in puzzle.cards]
        group = tuple(card.face for card in puzzle.cards if not card.term.minus)
        assert len(set(faces)) == len(faces)
        assert len(shared(group)) >= (2 if puzzle.kind is Kind.DOUBLE else 1)
        assert [card.term.number for card in puzzle.cards] == [
            sum(face.parts) if options.level == 3 else face.number for face in faces
        ]
    kinds = {puzzle.kind for puzzle in puzzles}
    assert (Kind.DOUBLE in kinds) == (options.level > 1)
    assert (Kind.WORTH in kinds) == (options.level == 3)


def test_a_cards_worth_and_a_tic_are_asked_as_at_the_table():
    cards = [Card.parse("2-triangle-red"), Card.parse("4-triangle-red")]
    two, four = map(Laid, Sum.of(2, 4).terms, cards)

    assert str(Puzzle(Kind.WORTH, (two,)).sum) == "2 + 3 + 5"
    assert str(Puzzle(Kind.DOUBLE, (two, four)).sum) == "double 6"


def test_only_the_option_keeps_answers_from_going_below_zero():
    assert min(puzzle.answer for puzzle in sheet(Arithmetic(level=2))) < 0
    assert min(puzzle.answer for puzzle in sheet(Arithmetic(level=2, no_negatives=True))) >= 0


@pytest.mark.parametrize("options", SNAP_DECKS, ids=str)
def test_snap_deals_the_decks_cards_for_one_of_its_targets(options):
    deck = DECKS[options.deck]

    for puzzle in sheet(options):
        terms = puzzle.sum.terms
        assert Counter(term.number for term in terms) <= Counter(deck.cards)
        assert puzzle.sum.value in deck.targets
        assert len(terms) <= 3
        assert min(accumulate(term.value for term in terms)) >= 0


@pytest.mark.parametrize("deck", DECKS)
def test_addition_only_has_no_minus(deck):
    puzzles = sheet(Snap(deck=deck, addition_only=True))

    assert not any(term.minus for puzzle in puzzles for term in puzzle.sum.terms)
    assert Kind.MISSING in {puzzle.kind for puzzle in puzzles}


@pytest.mark.parametrize(
    ("kind", "written", "answer", "typed", "recorded"),
    [
        (Kind.TAKE, "9 - 4", 5, 13, ("9 - 4", 13)),
        (Kind.TAKE, "4 - 9", -5, -5, ("4 - 9", -5)),
        (Kind.MISSING, "8 + [5]", 5, 5, ("8 + [5]", 13)),
        (Kind.MISSING, "8 + [5]", 5, 21, ("8 + [21]", 13)),
        (Kind.MISSING, "9 - [2]", 2, 0, ("9 - [0]", 7)),
        (Kind.MISSING, "[9] - 2", 9, 5, ("[5] - 2", 7)),
    ],
)
def test_what_an_answer_records(kind, written, answer, typed, recorded):
    puzzle = puzzle_of(kind, written)
    spelled, said = puzzle.attempt(typed)

    assert puzzle.answer == answer
    assert (str(spelled), said) == recorded


@pytest.mark.parametrize(
    ("kind", "written", "typed", "reason"),
    [
        (Kind.ADD, "2 + 3", 55555, "absurd"),
        (Kind.ADD, "2 + 3", -(10**30), "absurd"),
        (Kind.MISSING, "2 + [3]", 55555, "absurd"),
        (Kind.MISSING, "2 + [3]", -3, "malformed"),
    ],
)
def test_what_is_no_answer(kind, written, typed, reason):
    with pytest.raises(Refused, match=reason):
        puzzle_of(kind, written).attempt(typed)
