import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.accuracy import Accuracy, Interval


@pytest.mark.parametrize(
    ("right", "attempts", "low", "high"),
    [
        (4, 5, 38, 96),
        (8, 10, 49, 94),
        (40, 50, 67, 89),
        # With none wrong the lower end is n / (n + 1.96 ** 2), and with none right its mirror.
        (10, 10, 72, 100),
        (0, 10, 0, 28),
    ],
)
def test_the_interval_is_wilsons(right, attempts, low, high):
    assert Accuracy(right, attempts).interval == Interval(low, high)


@pytest.mark.parametrize(
    ("right", "attempts", "percent"),
    [
        (0, 0, None),
        (9, 9, None),
        (9, 10, 90),
        (0, 10, 0),
        (10, 10, 100),
        (10, 16, 63),  # 62.5
        (999, 1000, 99),
        (1, 1000, 1),
    ],
)
def test_a_percentage_needs_ten_attempts_and_never_rounds_to_all_or_none(right, attempts, percent):
    assert Accuracy(right, attempts).percent == percent


def test_no_attempts_have_no_interval():
    assert Accuracy().interval is None


def test_marks_are_counted_and_pooled():
    assert str(Accuracy.of([True, False, True]) + Accuracy(5, 8)) == "7 of 11"


@pytest.mark.parametrize(("right", "attempts"), [(3, 2), (-1, 2)])
def test_impossible_counts_are_refused(right, attempts):
    with pytest.raises(ValueError, match="impossible"):
        Accuracy(right, attempts)


@given(st.integers(0, 5000), st.integers(0, 5000), st.booleans())
def test_a_percentage_lies_inside_its_interval(few, many, mostly_right):
    accuracy = Accuracy(many + 10 if mostly_right else few, few + many + 10)
    assert 0 <= accuracy.interval.low <= accuracy.percent <= accuracy.interval.high <= 100
