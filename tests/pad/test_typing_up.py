from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.play.models import Attempt, PadEntry
from tests.factories import make_student
from tests.pad.pads import HAND, OTHER_HAND, Pad, signed_in, stored, with_cards, words


def paper(hand=HAND, group=3, **answers):
    fields = {"form_key": uuid4()}
    for place, card in enumerate(hand.split(), start=1):
        for part, value in zip(("number", "shape", "colour"), card.split("-"), strict=True):
            fields[f"{part}_{place}"] = value
    return fields | {f"in_group_{place + 1}": "on" for place in range(group)} | answers


def equations(*lines):
    return {"form_key": uuid4()} | {f"equation_{n}": line for n, line in enumerate(lines, start=1)}


@pytest.fixture
def send(teacher, ana):
    client = signed_in(teacher)

    def send(assignment, fields=None):
        address = reverse("play:pad_type_up", args=[assignment.pk, ana.pk])
        return client.post(address, fields, follow=True) if fields else client.get(address)

    return send


def test_a_round_is_marked_and_a_blank_is_neither_right_nor_wrong(school_class, teacher, ben, send):
    assignment = with_cards(school_class, options={"level": 2})
    said = words(send(assignment, paper(tic="on", score="23", double="26") | {"group": "13"}))
    assert stored() == [
        ("5 + 4 + 3", 13, False, True),
        ("double 13", 26, True, True),
        ("26 - 3", 23, True, True),
    ]
    assert "5 + 4 + 3 = 13 Wrong: it makes 12" in said
    assert "2 + 1 = ? Left blank" in said
    assert "Next child: Ben Okafor" in said
    entry = PadEntry.objects.get()
    assert (entry.points, entry.entered_by, entry.typed_up) == (21, teacher, True)
    assert set(Attempt.objects.values_list("took_ms", "source")) == {(None, "score_pad")}


def test_the_form_follows_the_childs_own_options(school_class, ana, send):
    assignment = with_cards(school_class, own_options={ana: {"level": 3}})
    send(assignment, paper(card_1="14", card_5="8"))
    assert stored() == [("5 + 5 + 5", 14, False, True), ("1 + 4 + 3", 8, True, True)]
    score_only = with_cards(school_class, options={"every_step": False})
    assert [field.name for field in send(score_only).context["form"].answer_fields()] == ["score"]


def test_the_total_before_is_offered_and_can_be_the_childs_own(school_class, send):
    assignment = with_cards(school_class)
    send(assignment, paper(score="10"))
    assert send(assignment).context["form"]["carried"].value() == 9
    send(assignment, paper(OTHER_HAND, score="8", carried="10", total="18"))
    assert stored()[-1] == ("10 + 8", 18, True, True)


def test_paper_from_an_ended_session_counts_on_its_day(school_class, send):
    last_week = timezone.now() - timedelta(days=7)
    assignment = with_cards(school_class, way="together", now=last_week)
    Assignment.objects.update(ended_at=last_week + timedelta(hours=1))
    send(assignment, paper(score="−9"))
    attempt = Attempt.objects.get()
    assert (attempt.said, attempt.made_at) == (-9, last_week + timedelta(hours=1))


@pytest.mark.parametrize(
    ("changes", "field", "explained"),
    [
        ({"number_3": "5"}, "number_3", "That card is here twice."),
        ({"shape_2": ""}, "shape_2", "Choose one."),
        ({"in_group_4": "on"}, "in_group_4", "don’t all match"),
        ({"in_group_2": "", "in_group_3": ""}, "in_group_1", "two cards or more"),
        ({"tic": "on", "colour_2": "blue"}, "tic", "two ways"),
        ({"double": "24"}, "double", "Only a Tic is doubled."),
        ({"against": "three"}, "against", "whole number"),
        ({"against": "33333"}, "against", "too big"),
        ({"carried": "9" * 30}, "carried", "less than"),
    ],
)
def test_a_fault_is_explained_at_its_field_and_nothing_is_lost(
    school_class, send, changes, field, explained
):
    fields = paper(score="9") | changes
    page = send(with_cards(school_class, options={"level": 2}), fields)
    form = page.context["form"]
    assert list(form.errors) == [field]
    assert explained in words(page)
    assert "autofocus" in str(form[field])
    assert (form["score"].value(), form.key()) == ("9", fields["form_key"])
    assert not PadEntry.objects.exists()


def test_a_form_sent_twice_is_stored_once(school_class, send):
    for game, fields in [("arithmetic", paper(score="9")), ("snap", equations("1 + 2 = 3"))]:
        assignment = with_cards(school_class, game)
        send(assignment, fields)
        assert "Saved and marked" in words(send(assignment, fields))
        assert assignment.attempts.count() == 1


def test_a_hand_that_the_child_has_entered_is_not_typed_up_too(school_class, ana, send):
    pad = Pad(with_cards(school_class), ana)
    pad.lay_down()
    assert "already on the score pad" in words(send(pad.assignment, paper(score="9")))
    assert PadEntry.objects.count() == 1


def test_equations_are_marked_and_grouped_into_rounds(school_class, send):
    lines = ("8 - 4 = 12", "8+4=12", "", "7 = 9 − 2", "5 + [3] = 8", "2 + 2 = 5")
    said = words(send(with_cards(school_class, "snap"), equations(*lines)))
    assert stored() == [
        ("8 - 4", 12, False, True),
        ("8 + 4", 12, True, False),
        ("9 - 2", 7, True, True),
        ("5 + [3]", 8, True, True),
        ("2 + 2", 5, False, True),
    ]
    assert list(PadEntry.objects.order_by("pk").values_list("points", flat=True)) == [3, 0]
    assert "8 + 4 = 12 Right Another try" in said


@pytest.mark.parametrize(
    ("line", "explained"),
    [
        ("8 + 4", "Write it like this"),
        ("8 × 2 = 16", "Write it like this"),
        ("8 + 4 = 12 = 12", "Write it like this"),
        ("8 = 8", "two or three cards"),
        ("25 - 5 = 20", "There is no card 25"),
        ("20 + 5 = 25", "There is no target 25"),
    ],
)
def test_one_bad_equation_stores_none(school_class, send, line, explained):
    page = send(with_cards(school_class, "snap"), equations("1 + 2 = 3", line))
    assert list(page.context["form"].errors) == ["equation_2"]
    assert explained in words(page)
    assert stored() == []


def test_an_empty_form_is_not_a_round(school_class, send):
    assert "at least one" in words(send(with_cards(school_class, "snap"), equations("")))


def test_queries_do_not_grow_with_the_class_or_its_rounds(school_class, send):
    assignment = with_cards(school_class, "snap")

    def queries():
        send(assignment, equations("1 + 2 = 3"))
        with CaptureQueriesContext(connection) as made:
            send(assignment)
        return len(made)

    few = queries()
    for number in range(10):
        make_student(school_class, f"Child {number}")
    assert queries() == few
