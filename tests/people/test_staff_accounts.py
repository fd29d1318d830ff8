import csv
import threading
from io import StringIO

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from classroom.people import idle, password_links
from classroom.people.actions import staff
from classroom.people.models import Role, User
from classroom.problems import SetupProblem
from tests import factories
from tests.people.steps import said, who_is_on
from tests.people.test_mail import imported
from tests.people.test_staff import NEW, person


@pytest.fixture
def sister(school):
    return factories.make_school("Lakeside", school.district)


def test_changing_every_detail_takes_effect_at_once(
    signed_in, district_administrator, teacher, sister
):
    User.objects.filter(pk=teacher.pk).update(email="nia@school.example")
    client, theirs = signed_in(district_administrator), signed_in(teacher)
    client.post(f"/staff/{teacher.pk}/", person(sister, role="administrator", family_name=" Ng "))
    teacher.refresh_from_db()
    assert (str(teacher), teacher.email, teacher.school) == ("Nia Ng", "nia@school.example", sister)
    assert theirs.get("/staff/").context["people"] == [teacher]
    client.post(f"/staff/{teacher.pk}/", person(sister))
    assert theirs.get("/staff/").status_code == 404


def test_a_change_stays_within_the_actors_reach(
    signed_in, administrator, district_administrator, teacher, outsider, ana, school, sister
):
    client = signed_in(administrator)
    for elsewhere in ("", sister.pk, outsider.school_id):
        form = person(school, role="administrator") | {"school": elsewhere}
        assert list(client.post(f"/staff/{teacher.pk}/", form).context["form"].errors) == ["school"]
    form = person(school, role="student")
    assert list(client.post(f"/staff/{teacher.pk}/", form).context["form"].errors) == ["role"]
    for user in (district_administrator, factories.make_staff(sister), outsider, ana):
        assert client.post(f"/staff/{user.pk}/", person(school)).status_code == 404
    assert not User.objects.filter(given_name="Nia").exists()


def test_a_teacher_of_two_schools_is_not_a_way_into_the_other(
    signed_in, administrator, district_administrator, school, sister
):
    shared, client = imported(school), signed_in(administrator)
    factories.make_class(sister, shared)
    for verb in ("link", "deactivate", "reactivate"):
        assert client.post(f"/staff/{shared.pk}/{verb}/").status_code == 404
    assert "another school" in client.post(f"/staff/{shared.pk}/", person(school)).text
    assert User.objects.get(pk=shared.pk).email == shared.email
    assert shared.email not in client.post("/staff/invite/").text
    assert signed_in(district_administrator).post(f"/staff/{shared.pk}/link/").status_code == 200


def test_a_link_copied_before_a_promotion_stops_working(
    signed_in, district_administrator, teacher, school
):
    kept = password_links.issue(teacher)
    form = person(school, email=teacher.email)
    signed_in(district_administrator).post(f"/staff/{teacher.pk}/", form)
    assert Client().get(kept).status_code == 200
    form |= {"role": "administrator", "school": ""}
    signed_in(district_administrator).post(f"/staff/{teacher.pk}/", form)
    assert Client().get(kept).status_code == 404


def test_an_email_in_use_is_refused_and_nothing_changes(
    signed_in, administrator, teacher, colleague, school
):
    form = person(school, email=colleague.email.upper())
    page = signed_in(administrator).post(f"/staff/{teacher.pk}/", form).text
    assert f"{colleague} (Teacher) already has this email." in page
    assert "<bdi>Tess Cole</bdi>" in page
    assert User.objects.get(pk=teacher.pk).given_name == "Tess"


def test_someone_without_an_email_gets_no_link(signed_in, administrator, school):
    client, ivy = signed_in(administrator), imported(school, email=None)
    assert "They need an email" in said(client.post(f"/staff/{ivy.pk}/link/"))[0]
    client.post(f"/staff/{ivy.pk}/", person(school, email=""))
    assert User.objects.get(given_name="Nia").email is None


def test_nobody_demotes_themselves(signed_in, district_administrator, school):
    form = person(school, email=district_administrator.email)
    signed_in(district_administrator).post(f"/staff/{district_administrator.pk}/", form)
    district_administrator.refresh_from_db()
    assert district_administrator.given_name == "Nia"
    assert district_administrator.administers_district


@pytest.mark.django_db(transaction=True)
def test_of_two_who_remove_each_other_one_remains(district_administrator, administrator, school):
    User.objects.filter(pk=administrator.pk).update(school=None)
    one, other = User.objects.all()
    together, refused = threading.Barrier(2), []

    def demote():
        details = {"given_name": "X", "family_name": "", "email": one.email, "school": school}
        staff.change(one, by=other, role=Role.TEACHER, **details)

    def deactivate():
        with staff.acting_on(other, by=one):
            staff.deactivate(other)

    def run(act):
        together.wait()
        try:
            act()
        except ValidationError:
            refused.append(act)
        connection.close()

    threads = [threading.Thread(target=run, args=[act]) for act in (demote, deactivate)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert len(refused) == User.objects.filter(school=None, is_active=True).count() == 1


@pytest.mark.parametrize("has_password", [True, False])
def test_reactivating_revives_no_session(signed_in, administrator, school, published, has_password):
    user = factories.make_staff(school) if has_password else imported(school)
    admin, asleep = signed_in(administrator), signed_in(user)
    admin.post(f"/staff/{user.pk}/deactivate/")
    assert published == [idle.topic(user.pk)]
    admin.post(f"/staff/{user.pk}/reactivate/")
    assert asleep.get("/classes/").status_code == 302


def test_nor_does_it_after_some_other_deactivation(signed_in, administrator, teacher):
    asleep = signed_in(teacher)
    User.objects.filter(pk=teacher.pk).update(is_active=False)
    signed_in(administrator).post(f"/staff/{teacher.pk}/reactivate/")
    assert asleep.get("/classes/").status_code == 302


def test_the_list_is_searched_and_paged_in_a_few_queries(signed_in, administrator, school):
    client = signed_in(administrator)

    def names(query):
        return [str(each) for each in client.get(f"/staff/?{query}").context["people"]]

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/staff/")
        return len(made)

    few = queries()
    imported(school, "José Álvarez")
    for number in range(60):
        imported(school, f"Tom {number:02}")
    assert queries() == few
    assert names("q=alv+JOSE") == ["José Álvarez"]
    assert names("q=tom&page=2") == names("q=tom&page=99") == [f"Tom {n}" for n in range(50, 60)]
    assert 'href="?q=tom&amp;page=2"' in client.get("/staff/?q=tom").text
    assert names("show=administrators") == ["Ada Field"]
    assert names("show=new")[0] == "José Álvarez"
    assert names("q=%25") == names("show=deactivated") == []
    assert len(names("q=%00&show=nonsense&page=x")) == 50


def test_without_email_everyone_is_invited_by_a_spreadsheet(signed_in, administrator, school):
    odd, client = imported(school, '=SUM(1) "Zoë",'), signed_in(administrator)
    sheets = [client.post("/staff/invite/").content.decode("utf-8-sig") for _ in range(2)]
    for sheet in sheets:
        _heading, (*cells, link) = csv.reader(StringIO(sheet))
        assert cells == ["'=SUM(1)", '"Zoë",', odd.email]
        assert Client().get(link).context["holder"] == odd


def recover(*arguments):
    output = StringIO()
    call_command("recover_administrator", *arguments, stdout=output)
    client = Client()
    client.post(next(word for word in output.getvalue().split() if "/password/" in word), NEW)
    return User.objects.get(pk=who_is_on(client))


def test_the_command_recovers_a_deactivated_administrator(district_administrator):
    staff.deactivate(district_administrator)
    assert recover(district_administrator.email.upper()) == district_administrator


def test_the_command_ends_the_old_password_before_its_link_is_used(signed_in, teacher):
    theirs = signed_in(teacher)
    call_command("recover_administrator", teacher.email, stdout=StringIO())
    assert theirs.get("/classes/").status_code == 302
    assert not User.objects.get(pk=teacher.pk).has_password


def test_the_command_promotes_staff_or_makes_an_account(teacher):
    assert recover(teacher.email).administers_district
    with pytest.raises(SetupProblem, match=f"administrators: {teacher.email}.*--name"):
        recover("new@school.example")
    made = recover("new@school.example", "--name", "Nia de Souza")
    assert (made.family_name, made.administers_district) == ("de Souza", True)


def test_the_command_refuses_a_child_and_nonsense(ana):
    User.objects.filter(pk=ana.pk).update(email="ana@school.example")
    for email, cause in {"ana@school.example": "a child’s", "ana": "not an email"}.items():
        with pytest.raises(SetupProblem, match=cause):
            recover(email, "--name", "Ana")
