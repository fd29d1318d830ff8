from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.people import idle
from classroom.play import controls
from classroom.play.models import Attempt, PadEntry
from classroom.play.pad.views.desk import pause_poll
from tests.factories import make_class, make_student
from tests.pad.pads import Pad, signed_in, stored, with_cards, words
from tests.people.steps import add_friend, device_of


def test_a_shared_device_asks_whose_round_it_is(school_class, ana, ben):
    assignment = with_cards(school_class)
    device = device_of(ana, school_class)
    add_friend(device, ben)
    pad = Pad(assignment, ben, device)
    assert [choice["name"] for choice in pad.page.context["choices"]] == ["Ana", "Ben"]
    assert "Ben’s round" in words(pad.lay_down())
    assert "Who is next?" in words(pad.answer(12, 3, 9))
    assert set(Attempt.objects.values_list("student", flat=True)) == {ben.pk}


def test_only_friends_whom_the_session_is_for_have_a_pad(school_class, ana, ben):
    assignment = with_cards(school_class, chosen=[ben])
    device = device_of(ana, school_class)
    add_friend(device, ben)
    pad = Pad(assignment, ana, device)
    assert pad.page.context["student"] == ben
    pad.lay_down()
    assert not PadEntry.objects.exists()


def test_a_child_cannot_reach_a_classmates_pad(school_class, ana, ben):
    assignment = with_cards(school_class)
    anas, bens = Pad(assignment, ana), Pad(assignment, ben)
    question = anas.lay_down()
    bens.answer(12, on=question)
    assert bens.get(bens.url("pad_round", PadEntry.objects.get().pk)).context["entry"] is None
    assert stored() == []


def test_there_is_no_pad_outside_the_childs_sessions_that_offer_it(school, school_class, ana):
    stranger = make_student(make_class(school, name="Wrens"), "Sam Low")
    tomorrow = timezone.now() + timedelta(days=1)
    for assignment, child, status in [
        (with_cards(school_class, way="together", score_pad=True), ana, 200),
        (with_cards(school_class, way="together"), ana, 404),
        (with_cards(school_class, opens_at=tomorrow), ana, 404),
        (with_cards(school_class), stranger, 404),
    ]:
        assert Pad(assignment, child).page.status_code == status


@pytest.mark.parametrize("game", ["arithmetic", "snap"])
def test_huge_ids_and_the_other_games_pages_lead_nowhere(school_class, ana, teacher, game):
    pad, huge = Pad(with_cards(school_class, game), ana), 10**30
    assert pad.get(reverse("play:pad", args=[huge])).status_code == 404
    statuses = [
        pad.get(pad.url("pad_round", huge)).status_code,
        pad.get(pad.url("pad_marked", huge)).status_code,
        pad.post(pad.url("pad_end_round", huge)).status_code,
    ]
    assert statuses == ([200, 404, 404] if game == "arithmetic" else [404, 200, 200])
    address = reverse("play:pad_type_up", args=[pad.assignment.pk, huge])
    assert signed_in(teacher).get(address).status_code == 404


def test_nothing_is_taken_once_the_session_has_ended(school_class, ana):
    pad = Pad(with_cards(school_class), ana)
    pad.lay_down()
    pad.answer(12)
    Assignment.objects.update(ended_at=timezone.now())
    assert "This game has finished" in words(pad.answer(3))
    assert len(stored()) == 1


def test_the_poll_brings_a_pause_and_the_end_and_is_not_activity(school_class, ana):
    assignment, client = with_cards(school_class), signed_in(ana)
    address = reverse("play:pad_pause", args=[assignment.pk])
    assert client.get(address).status_code == 204
    controls.pause(assignment.pk, timezone.now())
    assert "Paused" in words(client.get(address))
    assert client.get(f"{address}?paused").status_code == 204
    controls.resume(assignment.pk, timezone.now())
    assert b'"outerHTML"></div>' in client.get(f"{address}?paused").content
    Assignment.objects.update(ended_at=timezone.now())
    assert client.get(address)["HX-Redirect"] == reverse("play:pad", args=[assignment.pk])
    assert idle.is_passive(pause_poll)


def test_only_the_classes_staff_can_type_up(
    school_class, ana, teacher, administrator, colleague, outsider
):
    assignment = with_cards(school_class, "snap")
    roll = reverse("play:pad_for_teacher", args=[assignment.pk])
    form = reverse("play:pad_type_up", args=[assignment.pk, ana.pk])
    for address in (roll, form):
        people = (teacher, administrator, colleague, outsider, ana)
        statuses = [signed_in(person).get(address).status_code for person in people]
        assert statuses == [200, 200, 404, 404, 404]
        assert Client().get(address).status_code == 302
