"""Each remedy for a stranger in a staff account also undoes the stranger's link."""

from dataclasses import replace

import pytest
from django.contrib.auth import get_user

from classroom.people import recovery
from classroom.people.models import User
from classroom.rosters import apply
from classroom.rosters.scope import Scope
from classroom.single_sign_on import actions
from classroom.single_sign_on.accounts import Account
from classroom.single_sign_on.models import Link
from classroom.single_sign_on.refusals import Refused
from tests.factories import PASSWORD
from tests.rosters import files
from tests.single_sign_on.test_linking import verified
from tests.single_sign_on.test_managing import link, signed_in


def save(office, person, email, **more):
    form = {"given_name": "Tess", "email": email, "role": person.role, "school": person.school_id}
    assert office.post(f"/staff/{person.pk}/", form | more).status_code == 302


def correct_the_email(office, person):
    save(office, person, "right@school.example")


def deactivate_and_reactivate(office, person):
    for verb in ("deactivate", "reactivate"):
        office.post(f"/staff/{person.pk}/{verb}/")


def recover(office, person):
    recovery.recover(person.email)


@pytest.mark.parametrize("remedy", [correct_the_email, deactivate_and_reactivate, recover])
def test_a_remedy_puts_a_linked_stranger_out(sign_on, client, administrator, teacher, remedy):
    sign_on("stranger", **verified(teacher.email))
    assert get_user(client) == teacher

    remedy(signed_in(administrator), teacher)

    assert client.get("/classes/").status_code == 302
    assert sign_on("stranger", **verified("stranger@home.example")).status_code == 403
    sign_on("tess", **verified(User.objects.get(pk=teacher.pk).email))
    assert get_user(client) == teacher


def test_borrowing_an_email_for_a_moment_keeps_nothing(sign_on, client, administrator, teacher):
    office = signed_in(administrator)
    save(office, teacher, "sam@home.example")
    sign_on("sam", **verified("sam@home.example"))
    assert get_user(client) == teacher

    save(office, teacher, teacher.email)

    assert client.get("/classes/").status_code == 302
    assert sign_on("sam", **verified("sam@home.example")).status_code == 403


def test_an_email_corrected_during_a_first_sign_in_is_not_linked(teacher, monkeypatch):
    User.objects.filter(pk=teacher.pk).update(email="right@school.example")
    monkeypatch.setattr(actions, "_by_email", lambda account: teacher)  # as read just before

    with pytest.raises(Refused):
        actions.admit(Account("https://id.school.test", "stranger", (teacher.email,)))

    assert not Link.objects.exists()


def test_changing_ones_own_email_unlinks(administrator):
    link(administrator)

    save(signed_in(administrator), administrator, "new@school.example", old_password=PASSWORD)

    assert not Link.objects.exists()


def test_other_changes_keep_the_link(administrator, teacher):
    office, _link = signed_in(administrator), link(teacher)

    save(office, teacher, teacher.email.upper(), family_name="Ng")
    office.post(f"/staff/{teacher.pk}/reactivate/")  # from a stale page: she is active

    assert Link.objects.exists()


def test_a_rosters_changes_keep_the_link(school, teacher):
    tess = files.staff("Tess Cole", teacher.email)
    link(teacher)

    for night in (tess, replace(tess, enabled=False), replace(tess, email="new@school.example")):
        apply.apply(files.export({"Owls": [night]}), Scope(school.district), consent=True)

    linked = Link.objects.get().user
    assert (linked.email, linked.is_active) == ("new@school.example", True)


def test_a_persons_page_shows_their_link_and_undoes_it(sign_on, administrator, teacher):
    sign_on("tess", **verified(teacher.email))
    office, page = signed_in(administrator), f"/staff/{teacher.pk}/"
    undo = f"/sso/links/{Link.objects.get().pk}/undo/?next={page}"

    shown = office.get(page).text

    assert "Linked to Hillside ID" in shown
    assert undo in shown
    assert office.post(undo).url == page
    assert "Linked to" not in office.get(page).text
