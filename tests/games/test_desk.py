"""Rounds played with real cards."""

import pytest

from games.arithmetic import desk
from games.arithmetic.hands import Card
from games.arithmetic.state import Options
from games.engine import Refused
from games.snap import desk as snap_desk
from games.snap.state import Options as SnapOptions
from games.sums import Sum

HAND = [
    Card.parse(name)
    for name in ("5-star-red", "4-star-red", "3-star-red", "2-circle-blue", "1-square-yellow")
]


def marked(written, *, group=3, call="tic", carried=None, **options):
    state = desk.lay_down(Options(**{"level": 2} | options), HAND, HAND[:group], call, carried)
    state, facts = desk.mark_paper(state, written)
    assert state.over
    return [(str(fact.sum), fact.said, fact.correct) for fact in facts]


def test_one_slip_on_paper_counts_once():
    written = {"group": 13, "double": 26, "against": 3, "score": 23, "total": 30}
    assert marked(written, carried=7) == [
        ("5 + 4 + 3", 13, False),
        ("double 13", 26, True),
        ("2 + 1", 3, True),
        ("26 - 3", 23, True),
        ("7 + 23", 30, True),
    ]


def test_a_blank_is_not_marked_and_later_steps_go_on_from_its_right_answer():
    assert marked({"score": 21}) == [("24 - 3", 21, True)]
    assert marked({}) == []


@pytest.mark.parametrize("written", [-3, 3])
def test_with_no_negatives_paper_may_give_the_score_either_way(written):
    hand = [Card.parse(f"{n}-star-red") for n in (1, 2, 3)] + HAND[3:]
    state = desk.lay_down(Options(no_negatives=True), hand, hand[:2], "single", None)
    (fact,) = desk.mark_paper(state, {"score": written})[1]
    assert (str(fact.sum), fact.correct) == ("6 - 3", True)


def test_an_absurd_answer_names_its_question():
    with pytest.raises(Refused, match="absurd") as raised:
        marked({"against": 33333})
    assert raised.value.details == {"question": "against"}


@pytest.mark.parametrize(
    ("hand", "group", "call", "reason"),
    [
        (HAND[:4], [], "nothing", "five_cards"),
        ([*HAND[:4], HAND[0]], [], "nothing", "card_twice"),
        (HAND, HAND[2:4], "single", "not_a_single"),
        (HAND, HAND[:3], "tic", "no_tic_at_level_1"),
        (HAND, [Card.parse("1-star-red"), HAND[0]], "single", "not_in_hand"),
    ],
)
def test_a_lay_down_keeps_the_tables_rules(hand, group, call, reason):
    with pytest.raises(Refused, match=reason):
        desk.lay_down(Options(), hand, group, call, None)


@pytest.mark.parametrize(
    ("text", "target", "options", "reason"),
    [
        ("8", 8, {}, "two_or_three_cards"),
        ("1 + 2 + 3 + 4", 10, {}, "two_or_three_cards"),
        ("double 4", 8, {}, "two_or_three_cards"),
        ("-2 + 9", 7, {}, "first_card_is_added"),
        ("9 - 2", 7, {"addition_only": True}, "addition_only"),
        ("21 - 2", 19, {}, "not_a_card"),
        ("20 + 2", 22, {}, "not_a_target"),
        ("11 + 11 - 11", 11, {}, "too_many_copies"),
        ("10 + [15]", 30, {"deck": "tens"}, "not_a_wild_value"),
    ],
)
def test_an_equation_keeps_to_the_deck_and_the_rules(text, target, options, reason):
    with pytest.raises(Refused, match=reason):
        snap_desk.check(SnapOptions(**options), Sum.parse(text), target)


@pytest.mark.parametrize(
    ("earlier", "text", "first_try"),
    [
        ([], "8 + 4", True),
        ([("8 - 4", 12)], "4 + 8", False),
        ([("8 - 4", 12), ("1 + 2", 3)], "8 + 4", False),
        ([("8 + [3]", 12)], "8 + [4]", False),
        ([("8 + 5", 12)], "8 + 4", False),
        ([("7 + 6", 12)], "8 + 4", True),
        ([("8 + 4", 11)], "8 + 4", True),
        ([("8 + 3 + 1", 12)], "8 + 4", True),
    ],
)
def test_another_try_with_the_same_hand_and_target_is_a_correction(earlier, text, first_try):
    made = [(Sum.parse(each), target) for each, target in earlier]
    attempt = snap_desk.mark(SnapOptions(), Sum.parse(text), 12, made)
    assert (attempt.first_try, attempt.correct) == (first_try, True)
