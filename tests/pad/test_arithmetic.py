import pytest
from django.utils import timezone

from classroom.play import controls
from classroom.play.attempts import counted
from classroom.play.models import Arrival, Attempt, PadEntry
from tests.pad.pads import GROUP, HAND, OTHER_HAND, Pad, stored, with_cards, words


@pytest.fixture
def pad(school_class, ana):
    return Pad(with_cards(school_class), ana)


def test_a_round_with_one_slip_is_marked_corrected_and_explained(school_class, ana):
    pad = Pad(with_cards(school_class, options={"level": 2}), ana)
    pad.lay_down(call="tic")
    pad.answer(13, 26, 3)
    assert "26 − 3" in words(pad.page)
    assert not {"12", "21", "right"} & set(words(pad.page).split())
    assert "Have another go" in words(pad.answer(23))
    said = words(pad.answer(12))
    assert "You said 13. Let’s look together." in said
    assert "You fixed it" in said
    assert stored() == [
        ("5 + 4 + 3", 13, False, True),
        ("double 13", 26, True, True),
        ("2 + 1", 3, True, True),
        ("26 - 3", 23, True, True),
        ("5 + 4 + 3", 12, True, False),
    ]
    entry = PadEntry.objects.get()
    assert (entry.points, entry.entered_by, entry.rules_version) == (21, ana, 1)
    assert entry.finished_at
    setting = counted().values_list("source", "assignment", "school_class", "pad_entry", "took_ms")
    assert list(setting) == [("score_pad", pad.assignment.pk, school_class.pk, entry.pk, None)] * 4
    assert not Arrival.objects.exists()


def test_show_me_ends_the_corrections(pad):
    pad.lay_down()
    pad.answer(11, 3, 8)
    assert "Let’s look together" in words(pad.move(pad.page, kind="close"))
    assert len(stored()) == 3


def test_the_total_goes_on_from_the_true_scores_of_rounds_that_stand(pad):
    pad.lay_down()
    pad.answer(12, 3, 8, 9)
    pad.lay_down(OTHER_HAND)
    assert "9 + 8" in words(pad.answer(12, 4, 8))
    pad.answer(17)
    PadEntry.objects.filter(points=9).update(voided_at=timezone.now())
    pad.lay_down()
    assert "8 + 9" in words(pad.answer(12, 3, 9))
    assert "Round 2 of 3" in words(pad.page)


def test_a_child_has_their_own_level_and_is_not_told_it(school_class, ana, ben):
    assignment = with_cards(school_class, own_options={ana: {"level": 3}})
    anas, bens = Pad(assignment, ana), Pad(assignment, ben)
    assert "What is this card worth?" in words(anas.lay_down())
    assert "Add up your group." in words(bens.lay_down())
    assert "level" not in words(anas.page).lower()


@pytest.mark.parametrize(
    ("hand", "explained"),
    [
        (f"{GROUP} 2-circle-blue 5-star-red", "That card is here twice."),
        (GROUP, "A hand has five cards."),
        (f"{GROUP} 9-blob-pink \x00", "A hand has five cards."),
        (f"{HAND} 1-star-red", "A hand has five cards."),
    ],
)
def test_an_impossible_hand_is_explained_and_kept(pad, hand, explained):
    assert explained in words(pad.lay_down(hand))
    assert pad.page.context["hand"].startswith(GROUP)
    assert not PadEntry.objects.exists()


def test_a_group_that_does_not_match_is_explained_and_kept(pad):
    page = pad.lay_down(cards="5-star-red 2-circle-blue")
    assert "don’t all match" in words(page)
    assert page.context["sent"]["cards"] == "5-star-red 2-circle-blue"
    assert not PadEntry.objects.exists()


@pytest.mark.parametrize("said", ["", " ", "−", "twelve", "1.5", "11111", "9" * 5000, "٣"])
def test_an_empty_or_absurd_answer_is_asked_for_again(pad, said):
    pad.lay_down()
    page = pad.answer(said)
    assert page.context["refusal"].reason in ("no_number", "absurd")
    assert "Add up your group." in words(page)
    assert stored() == []


def test_a_stale_page_gives_no_second_first_try(pad):
    first_question = pad.lay_down()
    pad.answer(11, 11, 12, on=first_question)
    assert "against you" in words(pad.page)
    pad.answer(3, 8)
    correction = pad.page
    pad.answer(12, on=first_question)
    pad.answer(10, 12, on=correction)
    assert [row[1:] for row in stored()] == [
        (11, False, True),
        (3, True, True),
        (8, True, True),
        (10, False, False),
    ]


def test_the_same_hand_cannot_be_entered_again(pad):
    pad.lay_down()
    pad.answer(11, 3, 8, 12)
    shuffled = " ".join(reversed(HAND.split()))
    assert "already on the score pad" in words(pad.lay_down(shuffled))
    assert PadEntry.objects.count() == 1


def test_a_half_done_round_resumes_on_another_device(pad, ana):
    pad.lay_down()
    pad.answer(12)
    assert "against you" in words(Pad(pad.assignment, ana).page)


def test_cards_can_be_put_right_only_until_the_first_answer(pad):
    old_question = pad.lay_down()
    assert pad.get(old_question.context["change_url"]).context["hand"] == HAND
    pad.lay_down(OTHER_HAND)
    pad.answer(12, on=old_question)
    assert stored() == []
    assert "Change my cards" not in words(pad.answer(12))
    assert "2 + 2" in words(pad.lay_down(HAND))
    assert PadEntry.objects.get().points == 8


def test_a_pause_takes_nothing_and_loses_nothing(pad):
    pad.lay_down()
    controls.pause(pad.assignment.pk, timezone.now())
    page = pad.answer(12)
    assert "Paused" in words(page)
    assert (page.context["sent"]["said"], stored()) == ("12", [])
    controls.resume(pad.assignment.pk, timezone.now())
    pad.answer(12)
    assert len(stored()) == 1


def test_work_in_a_teams_session_is_not_the_childs_own(school_class, ana):
    pad = Pad(with_cards(school_class, play_as="teams"), ana)
    pad.lay_down()
    pad.answer(12)
    assert Attempt.objects.get().in_team
    assert not counted().exists()


def test_after_the_last_round_home_comes_first(school_class, ana):
    pad = Pad(with_cards(school_class, rounds=1), ana)
    pad.lay_down()
    assert "All done One more round" in words(pad.answer(12, 3, 9))
