"""Seeing and undoing links, and giving a child an email."""

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from classroom.mail_server import MailServer
from classroom.people.models import Role, User
from classroom.single_sign_on.models import Link
from classroom.single_sign_on.views import managing
from tests import factories
from tests.servers import free_port
from tests.single_sign_on.test_linking import verified


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def link(user):
    return Link.objects.create(user=user, issuer="https://id.school.test", subject=user.pk)


def listed(client, **query):
    return [each.user for each in client.get("/sso/links/", query).context["page"]]


def email_page(school_class, student):
    return f"/classes/{school_class.pk}/children/{student.pk}/email/"


def test_an_administrator_sees_only_the_links_within_their_reach(
    administrator, school, teacher, ana, outsider, monkeypatch
):
    other_school = factories.make_school("Lakeside", school.district)
    far_child = factories.make_student(factories.make_class(other_school), "Fay Moss")
    chief = factories.make_staff(school, "Dee Chief", Role.ADMINISTRATOR)
    User.objects.filter(pk=chief.pk).update(school=None)
    links = {user: link(user) for user in (teacher, ana, outsider, far_child, chief)}
    client = signed_in(administrator)

    assert listed(client) == [ana, teacher]
    assert listed(client, q="ruiz AN") == [ana]
    assert listed(signed_in(chief)) == [ana, chief, far_child, teacher]
    for user in (outsider, far_child, chief):
        assert client.post(f"/sso/links/{links[user].pk}/undo/").status_code == 404
    monkeypatch.setattr(managing, "LINKS_A_PAGE", 1)
    assert "?page=2" in client.get("/sso/links/").text
    assert listed(client, page=2) == [teacher]


def test_unlinking_signs_out_and_lets_a_new_account_in(sign_on, client, administrator, teacher):
    sign_on("old", **verified(teacher.email))
    office, undo = signed_in(administrator), f"/sso/links/{Link.objects.get().pk}/undo/"

    assert "Unlink Tess Cole from Hillside ID?" in office.get(undo).text
    assert get_user(client) == teacher
    office.post(undo)

    assert client.get("/classes/").status_code == 302
    sign_on("new", **verified(teacher.email))
    assert (get_user(client), Link.objects.get().subject) == (teacher, "new")


def test_unlinking_oneself_keeps_the_password(administrator):
    client = signed_in(administrator)

    client.post(f"/sso/links/{link(administrator).pk}/undo/")

    assert not Link.objects.exists()
    assert get_user(client).check_password(factories.PASSWORD)


def test_a_typed_in_child_is_given_an_email(sign_on, client, teacher, school_class, ben):
    desk, page = signed_in(teacher), email_page(school_class, ben)
    assert page in desk.get(page.removesuffix("email/")).text

    desk.post(page, {"email": " Ben@School.example "})
    sign_on("b", "join/", **verified("ben@school.example"))

    assert get_user(client) == ben
    assert "Linked to Hillside ID" in desk.get(page.removesuffix("email/")).text


@pytest.mark.parametrize(
    ("typed", "stays"), [("ANA@school.example", True), ("a2@school.example", False), ("", False)]
)
def test_correcting_an_email_shuts_out_whoever_it_let_in(
    sign_on, client, teacher, school_class, ana, typed, stays
):
    sign_on("a", "join/", **verified(ana.email))

    signed_in(teacher).post(email_page(school_class, ana), {"email": typed})

    assert (Link.objects.exists(), get_user(client).is_authenticated) == (stays, stays)
    assert User.objects.get(pk=ana.pk).email == (typed.lower() or None)


@pytest.mark.parametrize("typed", ["Ana@school.example", "ben", "b" * 250 + "@school.example"])
def test_a_bad_or_taken_email_changes_nothing(use, teacher, school_class, ana, ben, typed):
    link(ben)

    page = signed_in(teacher).post(email_page(school_class, ben), {"email": typed})

    assert list(page.context["form"].errors) == ["email"]
    assert (User.objects.get(pk=ben.pk).email, Link.objects.count()) == (None, 1)


def test_without_a_provider_no_childs_email_is_asked_for(teacher, school_class, ben):
    desk, page = signed_in(teacher), email_page(school_class, ben)

    assert page not in desk.get(page.removesuffix("email/")).text
    assert desk.post(page, {"email": "ben@school.example"}).status_code == 404


def test_only_an_administrator_is_told_who_has_a_childs_email(
    use, administrator, teacher, school_class, ana, ben
):
    told = [
        signed_in(user).post(email_page(school_class, ben), {"email": ana.email}).text
        for user in (administrator, teacher)
    ]

    assert "Ana Ruiz (Student, Owls) already has this email." in told[0]
    assert "Someone already signs in with this email." in told[1]


def test_resetting_pictures_says_that_a_link_still_works(sign_on, teacher, school_class, ana):
    desk, page = signed_in(teacher), email_page(school_class, ana).removesuffix("email/")
    note = "linked school account still signs them in"
    assert note not in desk.get(page).text

    sign_on("a", "join/", **verified(ana.email))

    assert note in desk.get(page).text


def test_staff_with_no_password_are_told_how_to_get_one(sign_on, client, administrator, settings):
    assert "Current password" in signed_in(administrator).get("/password/").text
    administrator.set_unusable_password()
    administrator.save()
    sign_on("ada", **verified(administrator.email))

    for page in ("/password/", f"/staff/{administrator.pk}/"):
        settings.MAIL_SERVER = None
        shown = client.get(page).text
        assert "ask an administrator for a password link" in shown
        assert "Change your password" not in shown
        assert "Current password" not in shown
        assert reverse("people:forgotten") not in shown
        settings.MAIL_SERVER = MailServer("smtp", "127.0.0.1", free_port(), "", "", "a@b.example")
        assert reverse("people:forgotten") in client.get(page).text
