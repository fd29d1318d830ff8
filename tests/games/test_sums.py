import pytest

from games.sums import Sum, Term


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("8 + 5 - 2", 11),
        ("2 - 5 + 9", 6),
        ("-3 - 4", -7),
        ("8 + [5]", 13),
        ("[7] - [2]", 5),
        ("7 - 0", 7),
        ("double 12", 24),
        ("double -3", -6),
    ],
)
def test_a_sum_has_a_value_and_reads_back_as_written(text, value):
    assert Sum.parse(text).value == value
    assert str(Sum.parse(text)) == text


def test_spacing_and_a_typeset_minus_make_no_difference():
    assert Sum.parse(" 8+5 −2 ") == Sum.of(8, 5, -2)


def test_a_sum_marks_wilds_and_doubling():
    assert Sum.parse("8 - [5]").terms == (Term(8), Term(5, minus=True, wild=True))
    assert Sum.parse("double 6").doubling
    assert not Sum.parse("6 + 6").doubling


def test_taking_nought_is_not_adding_nought():
    assert Sum.parse("7 - 0") != Sum.parse("7 + 0")
    assert Sum.difference([7], [0]) == Sum.parse("7 - 0")


def test_taking_a_negative_adds():
    assert str(Sum.difference([7], [-2])) == "7 + 2"


@pytest.mark.parametrize(
    "text", ["", "8 +", "+ 8", "8 5", "8 * 2", "8 + -2", "[8", "1.5", "double"]
)
def test_anything_else_is_not_a_sum(text):
    with pytest.raises(ValueError, match="is not a sum"):
        Sum.parse(text)
