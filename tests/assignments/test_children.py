"""Chosen children, and another level for some."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.assignments import audience
from classroom.assignments.models import Assignment
from classroom.people.actions.children import take_out
from classroom.people.actions.classes import enrol
from classroom.people.models import User
from tests import factories
from tests.assignments.forms import as_sent, filled, send
from tests.reports.pages import read


def played_with(option):
    session = Assignment.objects.get()
    invited = {student.pk: student.given_name for student in audience.invited(session)}
    options = audience.options_by_student(session, invited)
    return {name: options[pk][option] for pk, name in invited.items()}


def test_some_of_the_class_have_another_level(client, address, ana, ben):
    own = {f"level_{ana.pk}": "2", f"level_{ben.pk}": "1", f"deck_{ben.pk}": "tens"}

    send(client, address, chosen=[ana.pk], **own)

    assert played_with("level") == {"Ana": 2, "Ben": 1}
    assert [one.student for one in Assignment.objects.get().assignees.all()] == [ana]


def test_only_chosen_children_are_invited_whoever_has_a_deck(client, address, ana, ben):
    own = {f"deck_{ana.pk}": "tens", f"deck_{ben.pk}": "tens"}

    send(client, address, preset="snap-6", audience="chosen", chosen=[ben.pk], **own)

    assert played_with("deck") == {"Ben": "tens"}


def test_a_child_who_has_just_left_is_explained(client, address, school_class, ana, ben):
    sent = filled(client, address, audience="chosen", chosen=[ana.pk, ben.pk])
    take_out(school_class, ben)

    page = read(client.post(address, sent))

    assert "no longer in the class" in page.one("id", "id_chosen_error").text
    client.post(address, as_sent(page))
    assert played_with("level") == {"Ana": 1}


def test_a_child_from_another_class_cannot_be_chosen(client, address, school, ana):
    stranger = factories.make_student(factories.make_class(school, name="Larks"), "Zed Far")

    for pk in (stranger.pk, "9" * 30, "x"):
        assert read(send(client, address, audience="chosen", chosen=[ana.pk, pk])).all("role")
    assert not Assignment.objects.exists()


@pytest.mark.parametrize("level", ["4", "tens"])
def test_an_unknown_level_is_explained_beside_the_child(client, address, ana, level):
    page = read(send(client, address, **{f"level_{ana.pk}": level}))

    assert "valid choice" in page.one("data-child", "Ana Ruiz").text


def test_names_stay_text(client, address, school_class):
    factories.make_student(school_class, "<i>Zed</i> 100%s")

    assert "<i>" not in client.get(address).text
    assert "Level for <i>Zed</i> 100%s" in read(client.get(address)).text


def test_queries_do_not_grow_with_the_class(client, address, school_class, ana):
    def queries(children):
        own = {f"level_{child.pk}": "3" for child in children}
        with CaptureQueriesContext(connection) as made:
            send(client, address, audience="chosen", chosen=[one.pk for one in children], **own)
        return len(made)

    client.get(address)
    few = queries([ana])
    assert queries([factories.make_student(school_class, f"Child {n}") for n in range(9)]) == few


def test_a_childs_level_never_shares_an_id_with_a_radio_button(client, teacher, school_class):
    child = User.objects.create(
        pk=0, role="student", district=teacher.district, school=teacher.school, given_name="Nil"
    )
    enrol(school_class, child)
    client.force_login(teacher)

    page = read(client.get(reverse("assignments:new", args=[school_class.pk])))

    assert len(page.values("id")) == len(set(page.values("id")))
