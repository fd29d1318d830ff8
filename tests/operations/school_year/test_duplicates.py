"""Finding duplicates, and the pages that merge them."""

import pytest
from django.utils import timezone

from classroom.operations.school_year.merging.likely import likely_pairs
from classroom.operations.school_year.moving import move_child
from classroom.people import access
from classroom.people.actions.children import add_children, take_out
from classroom.people.models import User
from tests import factories
from tests.play.lessons import Classroom
from tests.reports.lessons import attempts


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        (("José", "Núñez"), ("JOSE", "NUNEZ"), True),
        (("Mary Jane", "O’Neil"), ("Mary-Jane", "ONeil"), True),
        (("Ana", "Ruiz"), ("Ruiz", "Ana"), True),
        (("Ana", "Ruiz"), ("Ana", ""), True),
        (("Ana", "Ruiz"), ("Ana", "R."), True),
        (("Ana", "Ruiz"), ("Ana", "Ruiz García"), True),
        (("Ana", "Ruiz"), ("Ana", "Riuz"), True),
        (("Katie", "Brown"), ("Katy", "Brown"), True),
        (("Ben", "Okafor"), ("Benjamin", "Okafor"), True),
        (("李明", ""), ("李明", ""), True),
        (("李明", ""), ("李华", ""), False),
        (("Ana", "Ruiz"), ("Eva", "Ruiz"), False),
        (("Ana", "Ruiz"), ("Ana", "Reed"), False),
        (("Ana", ""), ("Anabel", ""), False),
        (("🦊", ""), ("🦉", ""), False),
    ],
)
def test_which_names_are_suggested(school_class, one, other, alike):
    add_children(school_class, [one, other])
    assert len(likely_pairs(access.students_in(school_class))) == alike


def test_two_who_played_each_other_are_not_suggested(signed_in, teacher, school_class):
    one, other = add_children(school_class, [("Sam", "Reed")] * 2).new
    Classroom(school_class, [one, other])
    assert likely_pairs(access.students_in(school_class)) == []
    page = signed_in(teacher).get(f"/children/{one.pk}/merge/{other.pk}/")
    assert "probably different children" in page.text


def test_from_a_suggestion_to_one_child(signed_in, teacher, school_class, ana):
    twin = factories.make_student(school_class, "Anna Ruiz")
    attempts(twin, school_class, right=4)
    browser, address = signed_in(teacher), f"/children/{ana.pk}/merge/{twin.pk}/"
    for listing in (
        f"/classes/{school_class.pk}/children/duplicates/",
        f"/children/{ana.pk}/merge/",
    ):
        assert address in browser.get(listing).text
    page = browser.get(address)
    assert [record.answers for record in page.context["records"]] == [0, 4]
    assert page.context["suggested"].child == twin
    assert 'role="alert"' in browser.post(address, {"keep": teacher.pk}).text
    assert access.students_in(school_class).count() == 2

    for _press in range(2):
        response = browser.post(address, {"keep": twin.pk})
        assert response.url == f"/classes/{school_class.pk}/children/{twin.pk}/"
    assert list(access.students_in(school_class)) == [twin]


def test_searching_ignores_accents_and_finds_those_who_left(signed_in, teacher, school_class, ana):
    other = factories.make_student(school_class, "Lucía <b>Peña")
    take_out(school_class, other)
    page = signed_in(teacher).get(f"/children/{ana.pk}/merge/", {"name": "pena LUCIA"})
    assert [record.child for record in page.context["others"]] == [other]
    assert "<b>" not in page.text


def test_only_someone_who_sees_both_may_merge(
    signed_in, teacher, colleague, outsider, administrator, school, school_class, foxes, ana
):
    twin = factories.make_student(school_class, "Ana Ruiz")
    move_child(twin, school_class, foxes, timezone.now())
    address = f"/children/{ana.pk}/merge/{twin.pk}/"
    for person in (teacher, colleague, outsider, ana):
        assert signed_in(person).get(address).status_code == 404
        assert signed_in(person).post(address, {"keep": ana.pk}).status_code == 404
    for listing in (
        f"/classes/{school_class.pk}/children/duplicates/",
        f"/children/{ana.pk}/merge/?name=ana",
    ):
        assert address not in signed_in(teacher).get(listing).text

    office = signed_in(administrator)
    assert address in office.get(f"/schools/{school.pk}/duplicates/").text
    assert office.get(f"/children/{ana.pk}/merge/{teacher.pk}/").status_code == 404
    assert office.get(f"/children/{ana.pk}/merge/{ana.pk}/").status_code == 404
    assert office.get(f"/children/{ana.pk}/merge/{10**30}/").status_code == 404
    office.post(address, {"keep": ana.pk})
    assert not User.objects.filter(pk=twin.pk).exists()


def test_another_teachers_class_is_counted_but_not_named(signed_in, teacher, foxes, ana, ben):
    factories.enrol(ana, foxes)
    page = signed_in(teacher).get(f"/children/{ana.pk}/merge/{ben.pk}/").text
    assert "Also in 1 class that isn’t yours" in page
    assert "Foxes" not in page
