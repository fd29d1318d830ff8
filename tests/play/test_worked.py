"""Worked answers. What is drawn and said is read back from the page, and must add up."""

import random
import re
from itertools import combinations, pairwise, product
from xml.etree import ElementTree

import pytest
from django.template import Context, Template

from classroom.play.worked.blocks import Blocks, Fate
from classroom.play.worked.columns import Columns
from classroom.play.worked.line import Line
from classroom.play.worked.method import method_for
from games.arithmetic.hands import COLOURS, SHAPES, Card, lay_downs
from games.arithmetic.state import Options
from games.arithmetic.working import worked_answer
from games.snap.decks import DECKS
from games.sums import Sum, Term

TEMPLATE = Template("{% load worked %}{% worked_answer sum %}")


def askable_sums():
    dice = random.Random(3)
    deck = [Card.parse(f"{n}-{s}-{c}") for n, s, c in product(range(1, 6), SHAPES, COLOURS)]
    for first, second in product(range(21), repeat=2):
        yield Sum((Term(first), Term(second, minus=dice.random() < 0.5)))
    for snap, _ in product(DECKS.values(), range(120)):
        first, *rest = dice.choices(snap.wild_values, k=dice.choice((2, 3, 3)))
        yield Sum((Term(first), *(Term(n, dice.random() < 0.5, dice.random() < 0.1) for n in rest)))
    for level, _ in product((1, 2, 3), range(40)):
        likely_tics = [card for card in deck if card.colour == "red"]
        hand = tuple(dice.sample(dice.choice((deck, likely_tics, likely_tics[:5])), 5))
        laid = dice.choice(list(lay_downs(hand, level)))
        for answer in worked_answer(laid, Options(level=level), dice.randint(-300, 300)):
            yield answer.question.sum
        plus = [card.worth(level) for card in laid.group] * (2 if laid.call == "tic" else 1)
        minus = [card.worth(level) for card in laid.against]
        yield Sum.difference(plus, minus)
        yield Sum.difference(minus, plus)
    # Running totals, and then sums made from a child's own earlier answers.
    for most, _ in product((30, 130, 2600, 9_999_999), range(40)):
        yield Sum.of(dice.randint(-most, most), dice.randint(-45, 130))
        yield Sum.double(dice.randint(-most, most))
        yield Sum.of(*(dice.randint(-most // 4, most) for _ in range(dice.randint(2, 5))))


SUMS = list(dict.fromkeys(askable_sums()))


def render(question):
    asked = Sum.parse(question) if isinstance(question, str) else question
    return ElementTree.fromstring(
        TEMPLATE.render(Context({"sum": asked})).replace(" data-say>", ' data-say="">')
    )


def text(element):
    return " ".join("".join(element.itertext()).split())


def drawn(figure, *looks):
    wanted = {f"wa-{look}" for look in looks}
    return [mark for mark in figure.find("svg") if wanted <= set(mark.get("class").split())]


def number(written):
    return int(written.replace("−", "-"))


@pytest.fixture(scope="module")
def figures():
    return {question: render(question) for question in SUMS}


def showing(figures, kind):
    found = {asked: figure for asked, figure in figures.items() if _is(asked, kind)}
    assert len(found) > 50
    return found.items()


def _is(question, kind):
    return isinstance(method_for(question).picture, kind)


@pytest.mark.parametrize(
    ("picture", "questions"),
    [
        ("ten-frames", "3 + 4, 9 - 4, 0 - 0, 2 + [1] + 3, 10 + 6, 17 - 3, double 4"),
        ("number-line", "8 + 5, 13 - 5, 4 - 9, -3 + 5, 2 - 5 + 9, 20 - 50 + 90, -2600 + 135"),
        ("place-value", "27 + 15, 42 - 17, double 24, 70 + 50, 2587 + 130, 999999 + 1"),
    ],
)
def test_the_picture_suits_the_sum(picture, questions):
    assert {render(each).get("data-picture") for each in questions.split(", ")} == {picture}


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("9 - 4", "Start with 9 counters. Take away 4. Count what is left. 9 − 4 = 5"),
        ("1 + 0", "Start with 1 counter. Adding 0 changes nothing. Count them all. 1 + 0 = 1"),
        ("8 + 5", "Start at 8. Add 5 in two jumps. 8 + 2 = 10. 10 + 3 = 13. 8 + 5 = 13"),
        ("4 - 9", "Start at 4. Take away 9 in two jumps. 4 − 4 = 0. 0 − 5 = −5. 4 − 9 = −5"),
        (
            "27 + 15",
            "Add the ones. 7 + 5 = 12. Swap 10 ones for 1 ten. Add the tens. 20 + 10 + 10 = 40. "
            "27 + 15 = 42",
        ),
        (
            "103 - 47",
            "Swap 1 hundred for 10 tens. Swap 1 ten for 10 ones. Take away the ones. 13 − 7 = 6. "
            "Take away the tens. 90 − 40 = 50. 103 − 47 = 56",
        ),
        (
            "5 + 4 + 3 + 5 + 4 + 3 - 2 - 1",
            "Add these first. 5 + 4 + 3 = 12. Double it. 12 + 12 = 24. "
            "Add up what you take away. 2 + 1 = 3. Now work out 24 − 3. "
            "Take away the ones. 4 − 3 = 1. 5 + 4 + 3 + 5 + 4 + 3 − 2 − 1 = 21",
        ),
        ("1000000 - 1", "These numbers are too big to draw. 1000000 − 1 = 999999"),
    ],
)
def test_the_caption_tells_the_steps(question, said):
    assert text(render(question).find("figcaption[@data-say]")) == said


def test_every_equation_in_a_caption_is_true_and_the_last_is_the_answer(figures):
    for question, figure in figures.items():
        for equation in [*figure.iter("b"), figure.find("figcaption/p")]:
            asked, answer = text(equation).rstrip(".").split(" = ")
            assert Sum.parse(asked).value == number(answer), question
        assert number(answer) == question.value
        assert 1 <= len(list(figure.iter("li"))) <= 9, question


def test_the_counters_left_are_the_answer(figures):
    framed = {q: f for q, f in figures.items() if f.get("data-picture") == "ten-frames"}
    assert len(framed) > 50
    for question, figure in framed.items():
        terms = method_for(question).picture.sum.terms
        assert len(drawn(figure, "counter", "kept")) == question.value, question
        assert len(drawn(figure, "crossing")) == sum(t.number for t in terms if t.minus)
        assert len(drawn(figure, "counter")) <= 10 * len(drawn(figure, "frame"))
        for index, term in enumerate(terms):
            assert len(drawn(figure, "counter", f"term-{index}")) == max(term.value, 0)


def test_the_jumps_lead_from_the_start_to_the_answer_and_stop_at_zero_and_ten(figures):
    for question, figure in showing(figures, Line):
        line = method_for(question).picture
        labels = [mark for mark in figure.iter("text") if re.search("ing", mark.get("class"))]
        assert line.start + sum(number(label.text) for label in labels) == question.value
        assert number(drawn(figure, "end")[-1].text) == question.value
        assert all(one[1] == other[0] for one, other in pairwise(line.jumps))
        assert all(start * end >= 0 for start, end in line.jumps), question
        if len(question.terms) == 2 and question.terms[1].number < 10:
            assert not any(min(jump) < 10 < max(jump) for jump in line.jumps), question


def test_numbers_on_a_line_are_in_order_and_clear_of_each_other(figures):
    for question, figure in showing(figures, Line):
        stops = [t for t in figure.iter("text") if not re.search("ing", t.get("class"))]
        for one, other in combinations(stops, 2):
            apart = int(other.get("x")) - int(one.get("x"))
            assert number(one.text) < number(other.text)
            assert apart >= (len(one.text) + len(other.text)) * 11 / 2 + 8, question


def test_the_blocks_left_are_the_answer_and_every_swap_is_fair(figures):
    for question, figure in showing(figures, Blocks):
        blocks = method_for(question).picture
        kept = [len(drawn(figure, f"place-{place}", "kept")) for place in range(3)]
        assert int("".join(map(str, reversed(kept)))) == question.value, question

        worth = [(block, 10**place) for place, pile in enumerate(blocks.piles) for block in pile]
        swapped = sum(value for block, value in worth if block.fate is Fate.SWAPPED)
        assert swapped == sum(value for block, value in worth if block.term is None)
        for index, term in enumerate(blocks.sum.terms):
            own = [v for b, v in worth if (b.fate is Fate.TAKEN if term.minus else b.term == index)]
            assert sum(own) == term.number, question


def test_a_chart_carries_and_borrows_truly(figures):
    for question, _ in showing(figures, Columns):
        working = method_for(question).picture
        assert sum(c.answer * 10**c.place for c in working.columns) == question.value
        assert [c.right for c in working.columns] + [0] == [0] + [c.left for c in working.columns]
        for column in working.columns:
            first, *rest = column.digits
            if working.taking:
                assert first - column.right + 10 * column.left - sum(rest) == column.answer
            else:
                assert first + sum(rest) + column.right == 10 * column.left + column.answer


def test_every_picture_is_small_and_has_its_labels_inside_it(figures):
    for question, figure in figures.items():
        _, _, width, height = map(int, figure.find("svg").get("viewBox").split())
        assert width <= 500, question
        assert height <= 240, question
        assert len(figure.find("svg")) < 160, question
        assert not any("style" in element.attrib for element in figure.iter())
        for label in figure.iter("text"):
            assert 10 <= int(label.get("x")) <= width - 10, question
            assert 8 <= int(label.get("y")) <= height - 8, question
