"""Whoever has an account's email can get the account, so changing one is guarded."""

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from classroom.people import password_links, staff_list
from classroom.people.actions import staff
from classroom.people.models import User
from tests import factories
from tests.factories import PASSWORD
from tests.people.steps import said
from tests.people.test_mail import imported
from tests.people.test_staff import NEW, person


def email_of(user):
    return User.objects.get(pk=user.pk).email


def test_correcting_an_invitation_puts_the_stranger_out(signed_in, administrator, school):
    nia, stranger, office = imported(school), Client(), signed_in(administrator)
    page = f"/staff/{nia.pk}/"
    assert stranger.post(password_links.issue(nia), NEW).url == "/classes/"
    assert "Changing it signs them out" in office.get(page).text

    after = office.post(page, person(school), follow=True).text

    assert stranger.get("/classes/").status_code == 302
    assert "don’t match" in stranger.post("/login/", {"email": email_of(nia), **NEW}).text
    assert "Send them a new link" in after
    assert f"{page}link/" in after
    assert list(staff_list.invitable(administrator)) == [nia]


def test_the_same_email_in_other_letters_ends_nothing(signed_in, administrator, teacher, school):
    User.objects.filter(pk=teacher.pk).update(email="NIA@school.example")
    theirs = signed_in(teacher)

    response = signed_in(administrator).post(f"/staff/{teacher.pk}/", person(school))

    assert (said(response), theirs.get("/classes/").status_code) == (["Saved."], 200)


def test_ones_own_email_changes_only_with_the_password(signed_in, administrator, school):
    here, elsewhere = signed_in(administrator), signed_in(administrator)
    page = f"/staff/{administrator.pk}/"
    for guess in ("", "wrong"):
        refused = here.post(page, person(school, old_password=guess))
        assert list(refused.context["form"].errors) == ["old_password"]
    assert email_of(administrator) == administrator.email

    here.post(page, person(school, old_password=PASSWORD))

    assert [each.get("/classes/").status_code for each in (here, elsewhere)] == [200, 302]
    form = {"email": "nia@school.example", "password": PASSWORD}
    assert Client().post("/login/", form).url == "/classes/"


def test_guesses_at_that_password_are_limited(signed_in, administrator, school):
    here = signed_in(administrator)
    for guess in [*["wrong"] * 10, PASSWORD]:
        page = here.post(f"/staff/{administrator.pk}/", person(school, old_password=guess))
    assert "Too many wrong passwords" in page.text
    assert email_of(administrator) == administrator.email


def test_with_no_password_it_takes_another_administrator(signed_in, administrator, school):
    administrator.set_unusable_password()
    administrator.save()
    here, page = signed_in(administrator), f"/staff/{administrator.pk}/"
    assert "ask another administrator" in here.get(page).text

    here.post(page, person(school, old_password="anything"))

    assert User.objects.get(given_name="Nia").email == administrator.email
    details = {name: getattr(administrator, name) for name in staff.DETAILS}
    with pytest.raises(ValidationError):
        staff.change(administrator, by=administrator, **details | {"email": "a@home.example"})


def refusal(client, page, school, holder):
    User.objects.filter(pk=holder.pk).update(email=f"taken{holder.pk}@school.example")
    form = person(school, email=f"Taken{holder.pk}@school.example")
    (error,) = client.post(page, form).context["form"].errors["email"]
    return error


def test_an_administrator_is_told_which_child_has_an_email(
    signed_in, post_office, administrator, teacher, school, school_class, ana
):
    invite = f"/classes/{school_class.pk}/teachers/invite/"
    for page in ("/staff/new/", f"/staff/{teacher.pk}/", invite):
        told = refusal(signed_in(administrator), page, school, ana)
        assert told == "Ana Ruiz (Student, Owls) already has this email."
    assert "Ana" not in refusal(signed_in(teacher), invite, school, ana)


def test_nobody_beyond_their_reach_is_named(
    signed_in, administrator, district_administrator, outsider, school
):
    sister = factories.make_school("Lakeside", school.district)
    far_teacher = factories.make_staff(sister, "Fay Moss")
    far_child = factories.make_student(factories.make_class(sister), "Kit Moss")
    staff.deactivate(far_teacher)
    office, district = signed_in(administrator), signed_in(district_administrator)
    unnamed = "Someone already signs in with this email."

    for holder in (far_teacher, far_child, district_administrator, outsider):
        assert refusal(office, "/staff/new/", school, holder) == unnamed
    assert refusal(district, "/staff/new/", school, outsider) == unnamed
    told = refusal(district, "/staff/new/", school, far_teacher)
    assert told == "Fay Moss (Teacher, Lakeside, Deactivated) already has this email."
