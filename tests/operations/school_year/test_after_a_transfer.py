"""A child's card goes with them, so their old school can't take them back."""

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.operations.school_year import moving
from classroom.people import access
from classroom.people.actions import children
from tests import factories


@pytest.fixture
def hares(school, school_class, ana):
    hares = factories.make_class(factories.make_school("Brook", school.district), name="Hares")
    moving.move_child(ana, school_class, hares, timezone.now())
    return hares


def test_typing_the_name_adds_another_child(hares, school_class, ana):
    added = children.add_children(school_class, [("Ana", "Ruiz")])

    assert (len(added.new), list(access.classes_for(ana))) == (1, [hares])


def test_they_can_be_neither_put_back_nor_chosen(hares, client, teacher, school_class, ana):
    client.force_login(teacher)

    response = client.post(reverse("people:put_back", args=[school_class.pk, ana.pk]))

    assert (response.status_code, list(access.classes_for(ana))) == (404, [hares])
    assert ana not in access.students_to_add(teacher, school_class)
