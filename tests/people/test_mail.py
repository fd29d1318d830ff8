import sys
import threading

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone

from classroom.people import password_links, tasks
from classroom.people.actions import staff
from classroom.people.mail import delivery, outbox
from classroom.people.models import PasswordLink, PasswordMail, Role, User
from tests import factories
from tests.factories import PASSWORD
from tests.people.post import SENDER, SITE, link_in, path_in
from tests.people.steps import said, who_is_on
from tests.people.test_staff import NEW, person


def imported(school, name="Ivy Port", **fields):
    """A teacher as a roster leaves them."""
    user = factories.make_staff(school, name)
    user.set_unusable_password()
    vars(user).update(fields)
    user.save()
    return user


def forget(email, **extra):
    return Client().post("/login/forgotten/", {"email": email}, **extra)


def everything_stored():
    models = [*apps.get_app_config("people").get_models(), apps.get_model("sessions.Session")]
    return str([list(model.objects.values()) for model in models])


@pytest.fixture
def admin(signed_in, administrator):
    return signed_in(administrator)


def test_an_invitation_arrives_and_signs_in_once(post_office, admin, school, client):
    response = admin.post("/staff/new/", person(school), headers={"Host": "elsewhere.example"})
    assert said(response) == ["An email is on its way to nia@school.example."]
    assert not PasswordLink.objects.exists()

    (letter,) = post_office.collect()
    assert (letter["To"], letter["From"]) == ("nia@school.example", f"Tallyhand <{SENDER}>")
    assert "Ada Field has invited you" in letter.get_content()
    assert link_in(letter).startswith(f"{SITE}/password/")
    assert "elsewhere" not in letter.as_string()
    assert path_in(letter).split("/")[2] not in everything_stored()
    assert post_office.collect() == []
    assert "Invited until" in admin.get("/staff/").text

    for _scanner_then_person in range(2):
        assert client.get(path_in(letter)).status_code == 200
    client.post(path_in(letter), NEW)
    assert who_is_on(client) == User.objects.get(given_name="Nia").pk
    assert Client().get(path_in(letter)).status_code == 404


def test_names_stay_text_in_an_email(post_office, admin, school):
    zoe = imported(school, given_name="Zoë\r\nBcc: x@y.example <b>&", language="es")
    for _double_click in range(2):
        admin.post(f"/staff/{zoe.pk}/email/")
    assert PasswordMail.objects.get().language == "es"
    (letter,) = post_office.collect()
    assert "Zoë Bcc: x@y.example <b>&" in letter.get_content()
    assert (letter["Bcc"], letter.get_content_type()) == (None, "text/plain")


def test_forgot_password_answers_alike_and_writes_only_to_active_staff(
    post_office, teacher, colleague, ana
):
    User.objects.filter(pk=ana.pk).update(email="ana@school.example")
    staff.deactivate(colleague)
    emails = [teacher.email.upper(), colleague.email, "ana@school.example", "no@school.example"]
    answers = {(each.status_code, each.url, *each.cookies) for each in map(forget, emails)}
    assert answers == {(302, "/login/forgotten/?sent")}
    assert [letter["To"] for letter in post_office.collect()] == [teacher.email]
    assert "a link is on its way" in Client().get("/login/forgotten/?sent").text


def test_a_strangers_request_spoils_no_password_or_link(post_office, teacher, clock):
    handed_over = password_links.issue(teacher)
    forget(teacher.email)
    (letter,) = post_office.collect()
    assert "within 2 hours" in letter.get_content()
    assert Client().post("/login/", {"email": teacher.email, "password": PASSWORD}).url
    assert Client().get(path_in(letter)).status_code == 200
    clock.advance(hours=2)
    assert [Client().get(each).status_code for each in (handed_over, path_in(letter))] == [200, 404]


def test_using_one_link_ends_the_others(post_office, teacher):
    paths = []
    for _ in range(2):
        forget(teacher.email)
        paths += map(path_in, post_office.collect())
    assert Client().post(paths[0], NEW).url == "/classes/"
    assert Client().get(paths[1]).status_code == 404


def test_forgot_password_is_limited_whoever_is_named(post_office, teacher, clock):
    for email in (teacher.email, "nobody@school.example"):
        assert [forget(email).status_code for _ in range(4)] == [302, 302, 302, 429]
    assert Client().post("/login/", {"email": teacher.email, "password": PASSWORD}).url
    clock.advance(hours=1)
    codes = [forget(f"n{number}@school.example").status_code for number in range(61)]
    assert codes == [302] * 60 + [429]
    assert forget(teacher.email, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_without_a_mail_server_nothing_is_promised(admin, teacher, school_class):
    assert "Ask your administrator" in forget(teacher.email).text
    for url in (f"/staff/{teacher.pk}/email/", f"/classes/{school_class.pk}/teachers/invite/"):
        assert admin.post(url).status_code == 404
    assert not PasswordMail.objects.exists()


def test_a_child_with_an_email_has_no_password(post_office, admin, administrator, ana):
    ana.email = "ana@school.example"
    ana.set_password(PASSWORD)
    ana.save()
    assert "match" in Client().post("/login/", {"email": ana.email, "password": PASSWORD}).text
    with pytest.raises(ValueError, match="Only active staff"):
        password_links.issue(ana)
    stray = password_links.path_of(password_links.add_token(ana, password_links.LINK_LASTS))
    assert Client().post(stray, NEW).status_code == 404
    assert admin.post(f"/staff/{ana.pk}/email/").status_code == 404
    outbox.send_links(User.objects.filter(pk=ana.pk), asked_by=administrator)
    assert post_office.collect() == []


def test_a_server_that_is_down_is_shown_and_loses_nothing(
    post_office, clock, admin, signed_in, teacher, outsider, school, caplog
):
    post_office.close()
    ivy = imported(school)
    admin.post(f"/staff/{ivy.pk}/email/")
    forget(teacher.email)
    assert post_office.collect() == []
    for url in ("/classes/", "/staff/"):
        assert "2 emails to staff couldn’t be sent" in admin.get(url).text
    assert "Connection refused" in admin.get(f"/staff/{ivy.pk}/").text
    for other in (teacher, outsider):
        assert "couldn’t be sent" not in signed_in(other).get("/classes/").text
    assert "Could not send email" in caplog.text
    assert "school.example" not in caplog.text

    post_office.open()
    assert post_office.collect() == []
    clock.advance(minutes=5)
    assert [letter["To"] for letter in post_office.collect()] == [teacher.email, ivy.email]
    assert "couldn’t be sent" not in admin.get("/staff/").text


def test_one_refused_address_holds_up_nobody(post_office, clock, admin, school):
    wrong, busy, fine = (imported(school, name) for name in ("Al", "Bo", "Cy"))
    post_office.refused = {wrong.email: "550 No <such> user", busy.email: "451 Try later"}
    admin.post("/staff/invite/")
    assert [letter["To"] for letter in post_office.collect()] == [fine.email]
    assert admin.get("/staff/?show=unsent").context["people"] == [wrong, busy]
    assert "550 No &lt;such&gt; user" in admin.get(f"/staff/{wrong.pk}/").text
    assert [link.user for link in PasswordLink.objects.all()] == [fine]

    post_office.refused = {}
    clock.advance(minutes=5)
    assert [letter["To"] for letter in post_office.collect()] == [busy.email]
    admin.post("/staff/send-again/")
    assert [letter["To"] for letter in post_office.collect()] == [wrong.email]


def test_a_link_that_the_server_quotes_is_not_kept(post_office, teacher):
    post_office.objects_to_links = True
    forget(teacher.email)
    post_office.collect()
    assert PasswordMail.objects.get().problem == f"554 Looks like spam: {SITE}/password/***/"


def test_a_killed_workers_email_is_sent_again(post_office, teacher, clock, monkeypatch):
    forget(teacher.email)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(delivery.letters, "letter", lambda *_: sys.exit())
        tasks.send_mail()
    clock.advance(minutes=5)
    assert len(post_office.collect()) == 1


def test_a_long_list_is_sent_in_turns(
    post_office, admin, school, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(delivery, "TURN_SECONDS", 0)
    for name in ("Al", "Bo"):
        imported(school, name)
    admin.post("/staff/invite/")
    with django_capture_on_commit_callbacks() as next_turns:
        assert len(post_office.collect()) == 1
    assert len(next_turns) == len(post_office.collect()) == 1


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_each_email_once(post_office, administrator, school):
    people = [imported(school, f"T{number}") for number in range(6)]
    outbox.send_links(User.objects.filter(role=Role.TEACHER), asked_by=administrator)

    def work():
        while PasswordMail.objects.filter(due_at__lte=timezone.now()).exists():
            tasks.send_mail()
        connection.close()

    workers = [threading.Thread(target=work) for _ in range(2)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, workers))
    assert sorted(each["To"] for each in post_office.letters) == sorted(p.email for p in people)


def test_inviting_all_reaches_only_those_who_need_it(
    post_office, clock, admin, school, teacher, ana
):
    wanted = imported(school)
    imported(school, email=None)
    imported(school, is_active=False)
    imported(school, last_login=clock.now)  # by single sign-on
    imported(factories.make_school("Lakeside", school.district))
    User.objects.filter(pk=ana.pk).update(email="ana@school.example")
    assert "Invite 1 member of staff?" in admin.get("/staff/invite/").text
    for expected in ([wanted.email], []):
        admin.post("/staff/invite/")
        assert [letter["To"] for letter in post_office.collect()] == expected
    clock.advance(days=7)
    assert admin.get("/staff/").context["invitable"] == 1


def test_a_corrected_email_ends_what_went_to_the_old_one(post_office, admin, school):
    ivy = imported(school)
    admin.post(f"/staff/{ivy.pk}/email/")
    (astray,) = post_office.collect()
    admin.post(f"/staff/{ivy.pk}/email/")
    response = admin.post(f"/staff/{ivy.pk}/", person(school))
    assert "They have no password now. Send them a new link." in said(response)
    assert Client().get(path_in(astray)).status_code == 404
    assert post_office.collect() == []


def test_so_does_an_email_that_a_roster_corrects(post_office, admin, school):
    ivy = imported(school)
    admin.post("/staff/invite/")
    (astray,) = post_office.collect()
    User.objects.filter(pk=ivy.pk).update(email="right@school.example")
    assert Client().get(path_in(astray)).status_code == 404
    admin.post("/staff/invite/")
    assert [letter["To"] for letter in post_office.collect()] == ["right@school.example"]


def test_deactivation_stops_a_waiting_email(post_office, admin, teacher, colleague):
    for each in (teacher, colleague):
        forget(each.email)
    admin.post(f"/staff/{teacher.pk}/deactivate/")
    User.objects.filter(pk=colleague.pk).update(is_active=False)
    assert post_office.collect() == []


class TestCoTeachers:
    @pytest.fixture
    def invite(self, post_office, signed_in, teacher, school_class):
        client, url = signed_in(teacher), f"/classes/{school_class.pk}/teachers/invite/"
        return lambda email, **more: client.post(url, {"given_name": "Co", "email": email, **more})

    def test_a_new_one_gets_this_class_and_no_more(self, invite, post_office, school_class, client):
        factories.make_class(school_class.school, name="Foxes")
        for _double_click in range(2):
            response = invite("co@school.example", role="administrator")
        assert "/password/" not in str(said(response))
        (letter,) = post_office.collect()
        client.post(path_in(letter), NEW)
        assert [row["school_class"] for row in client.get("/classes/").context["rows"]] == [
            school_class
        ]
        assert client.get("/staff/").status_code == 404

    def test_a_colleague_is_added_as_they_are(self, invite, post_office, colleague):
        assert said(invite(colleague.email.upper())) == ["Colin Marsh now teaches this class."]
        assert post_office.collect() == []

    def test_other_accounts_get_one_refusal(self, invite, outsider, colleague, ana, school_class):
        User.objects.filter(pk=ana.pk).update(email="ana@school.example")
        staff.deactivate(colleague)
        for email in (outsider.email, colleague.email, "ana@school.example"):
            assert "can’t be invited from here" in invite(email).text
        assert school_class.enrolments.filter(role=Role.TEACHER).count() == 1

    def test_a_teacher_cannot_write_to_everyone(self, invite, post_office):
        for number in range(10):
            assert invite(f"co{number}@school.example").status_code == 302
        post_office.collect()
        forget("co0@school.example")
        assert "still unanswered" in invite("one-more@school.example").text
        assert not User.objects.filter(email="one-more@school.example").exists()
