import pytest
from django.utils import timezone

from classroom.play import controls
from classroom.play.models import PadEntry
from tests.pad.pads import Pad, stored, with_cards, words


@pytest.fixture
def pad(school_class, ana):
    return Pad(with_cards(school_class, "snap"), ana)


def rounds():
    found = PadEntry.objects.order_by("pk")
    return [(entry.points, entry.finished_at is not None) for entry in found]


def test_a_wrong_equation_is_marked_and_another_try_is_a_correction(pad):
    assert "8 − 4 isn’t 12" in words(pad.claim("8 - 4", 12))
    assert pad.get(pad.page.context["again_url"]).context["start"]["sum"] == "8 - 4"
    assert "Snap! 8 + 4 = 12" in words(pad.claim("8 + 4", 12))
    assert stored() == [("8 - 4", 12, False, True), ("8 + 4", 12, True, False)]


def test_the_third_right_equation_ends_the_round(pad):
    for text in ("1 + 2", "9 - 5", "9 - [6]", "5 - 3 + 1"):
        pad.claim(text, 3)
    assert "Up! 5 − 3 + 1 = 3" in words(pad.page)
    assert "Round 2 of 3" in words(pad.claim("2 + 2", 4))
    assert rounds() == [(3, True), (1, False)]


def test_a_new_round_is_begun_once_and_gives_no_second_first_try(pad):
    pad.claim("8 - 4", 12)
    end = pad.url("pad_end_round", PadEntry.objects.get().pk)
    pad.post(end)
    pad.claim("8 + 4", 12)
    pad.post(end)
    assert rounds() == [(0, True), (1, False)]
    assert stored()[1] == ("8 + 4", 12, True, False)


def test_an_equation_sent_twice_is_stored_once_and_a_second_tab_loses_nothing(pad):
    page = pad.page
    pad.claim("8 + 4", 12, on=page)
    pad.claim("3 + 3", 6, on=page)
    assert "Yes! 8 + 4 = 12" in words(pad.claim("8 + 4", 12, on=page))
    assert [row[0] for row in stored()] == ["8 + 4", "3 + 3"]


@pytest.mark.parametrize(
    ("text", "target", "explained"),
    [
        ("", 5, "Use two or three cards."),
        ("2 3", 5, "Use two or three cards."),
        ("9" * 5000, 5, "Use two or three cards."),
        ("2 + 3", "", "didn’t make sense"),
        ("2 + 3", 10**30, "There is no target"),
        ("2 + 30", 5, "There is no card 30"),
        ("2 + [30]", 5, "A wild can only be"),
    ],
)
def test_what_is_not_an_equation_is_no_attempt(pad, text, target, explained):
    assert explained in words(pad.claim(text, target))
    assert (stored(), rounds()) == ([], [])


def test_a_child_has_their_own_deck_and_is_not_told_it(school_class, ana):
    pad = Pad(with_cards(school_class, "snap", own_options={ana: {"deck": "tens"}}), ana)
    assert list(pad.page.context["numbers"]) == list(range(10, 101, 10))
    assert "tens" not in pad.page.content.decode().lower()
    assert "Yes!" in words(pad.claim("70 + 50", 120))


def test_a_pause_keeps_the_equation_unmarked(pad):
    page = pad.page
    controls.pause(pad.assignment.pk, timezone.now())
    assert "Paused" in words(pad.claim("8 + 4", 12, on=page))
    assert pad.page.context["start"] == {"sum": "8 + 4", "target": "12"}
    assert stored() == []
