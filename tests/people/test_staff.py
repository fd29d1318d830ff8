import pytest
from django.test import Client

from classroom.people import password_links
from classroom.people.models import PasswordLink, Role, School, User
from tests import factories
from tests.factories import PASSWORD
from tests.people.steps import who_is_on

NEW = {"password": "three purple kettles", "password_again": "three purple kettles"}


def person(school, **changes):
    fields = {"given_name": "Nia", "email": "Nia@School.example", "role": "teacher"}
    return fields | {"school": school.pk} | changes


def test_sign_in_ignores_the_emails_case(client, teacher, clock):
    response = client.post("/login/", {"email": f" {teacher.email.upper()}", "password": PASSWORD})
    assert (response.url, who_is_on(client)) == ("/classes/", teacher.pk)
    assert client.session.get_expiry_age() == 12 * 3600
    assert client.post("/logout/").url == "/"
    assert who_is_on(client) is None


def test_a_wrong_password_keeps_the_email(client, teacher):
    page = client.post("/login/", {"email": teacher.email, "password": "wrong"}).text
    assert "don’t match" in page
    assert f'value="{teacher.email}"' in page
    assert who_is_on(client) is None


@pytest.mark.parametrize(
    ("asked", "reached"),
    [
        ("/staff/", "/staff/"),
        ("//elsewhere.example/", "/classes/"),
        ("https://elsewhere.example/", "/classes/"),
        ("nonsense", "/classes/"),
    ],
)
def test_sign_in_leads_only_to_this_site(client, teacher, asked, reached):
    response = client.post(f"/login/?next={asked}", {"email": teacher.email, "password": PASSWORD})
    assert response.url == reached


def test_new_staff_choose_a_password_by_a_one_time_link(
    client, signed_in, administrator, school, settings
):
    settings.PUBLIC_URL = "http://maths.school.example"
    link = signed_in(administrator).post("/staff/new/", person(school)).context["link"]
    path = link.removeprefix(settings.PUBLIC_URL)
    nia = User.objects.get(email="nia@school.example")
    assert (nia.role, nia.school, nia.has_usable_password()) == (Role.TEACHER, school, False)
    assert path.startswith("/password/")
    assert path.split("/")[2] not in str(list(PasswordLink.objects.values()))

    assert "too short" in client.post(path, {"password": "a", "password_again": "a"}).text
    assert client.post(path, NEW).url == "/classes/"
    assert who_is_on(client) == nia.pk
    assert Client().post(path, NEW).status_code == 404


def test_links_run_out_and_replace_each_other(client, teacher, clock):
    old, new = password_links.issue(teacher), password_links.issue(teacher)
    clock.advance(days=6, hours=23)
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)
    clock.advance(hours=1)
    assert client.post(new, NEW).status_code == 404


def test_a_reset_signs_out_other_devices_and_lifts_a_lock(signed_in, administrator, teacher):
    elsewhere = signed_in(teacher)
    for _ in range(10):
        Client().post("/login/", {"email": teacher.email, "password": "forgotten"})
    link = signed_in(administrator).post(f"/staff/{teacher.pk}/link/").context["link"]
    assert elsewhere.get("/classes/").status_code == 200
    Client().post(link, NEW)
    assert elsewhere.get("/classes/").status_code == 302
    assert Client().post("/login/", {"email": teacher.email, **NEW}).url == "/classes/"


def test_changing_a_password_needs_the_old_one(signed_in, teacher):
    here, elsewhere = signed_in(teacher), signed_in(teacher)
    link = password_links.issue(teacher)
    assert "isn’t your current" in here.post("/password/", {"old_password": "no", **NEW}).text
    here.post("/password/", {"old_password": PASSWORD, **NEW})
    assert User.objects.get(pk=teacher.pk).check_password(NEW["password"])
    assert [each.get("/classes/").status_code for each in (here, elsewhere)] == [200, 302]
    assert Client().get(link).status_code == 404


def test_an_email_is_used_once(signed_in, administrator, school, teacher):
    form = person(school, email=teacher.email.upper())
    response = signed_in(administrator).post("/staff/new/", form)
    assert response.context["form"].errors == {
        "email": ["Tess Cole (Teacher) already has this email."]
    }
    assert 'value="Nia"' in response.text


def test_a_schools_administrator_cannot_widen_their_reach(
    signed_in, administrator, district_administrator, outsider, school, teacher, ana
):
    client = signed_in(administrator)
    sister = factories.make_school("Lakeside", school.district)
    for elsewhere in ("", sister.pk, outsider.school_id):
        form = person(school, role="administrator") | {"school": elsewhere}
        assert list(client.post("/staff/new/", form).context["form"].errors) == ["school"]
    for user in (
        district_administrator,
        factories.make_staff(sister),
        outsider,
        ana,
        administrator,
    ):
        for verb in ("link", "deactivate", "reactivate"):
            assert client.post(f"/staff/{user.pk}/{verb}/").status_code == 404
    for url in ("/schools/new/", f"/schools/{sister.pk}/"):
        assert client.get(url).status_code == 404
    assert list(client.get("/staff/").context["people"]) == [administrator, teacher]
    assert list(client.get("/schools/").context["schools"]) == [school]


def test_only_an_administrator_may_have_all_schools(signed_in, district_administrator, school):
    client, form = signed_in(district_administrator), person(school) | {"school": ""}
    assert "Choose the teacher’s school" in client.post("/staff/new/", form).text
    client.post("/staff/new/", form | {"role": "administrator"})
    assert User.objects.get(given_name="Nia").administers_district


def test_deactivation_ends_everything_and_can_be_undone(signed_in, administrator, teacher):
    admin, teachers = signed_in(administrator), signed_in(teacher)
    old_link = password_links.issue(teacher)
    assert "Deactivate Tess Cole?" in admin.get(f"/staff/{teacher.pk}/deactivate/").text
    admin.post(f"/staff/{teacher.pk}/deactivate/")
    assert "match" in Client().post("/login/", {"email": teacher.email, "password": PASSWORD}).text

    link = admin.post(f"/staff/{teacher.pk}/reactivate/").context["link"]
    assert teachers.get("/classes/").status_code == 302
    assert Client().get(old_link).status_code == 404
    assert Client().post(link, NEW).url == "/classes/"


def test_adding_and_changing_a_school(signed_in, district_administrator):
    client = signed_in(district_administrator)
    form = {"school_name": "Lakeside", "time_zone": "Asia/Kolkata", "first_month": 4}
    client.post("/schools/new/", form)
    lakeside = School.objects.get(name="Lakeside", district=district_administrator.district)
    assert (lakeside.time_zone, lakeside.years.get().starts_on.month) == ("Asia/Kolkata", 4)
    client.post(f"/schools/{lakeside.pk}/", {"school_name": "Lake", "time_zone": "UTC"})
    lakeside.refresh_from_db()
    assert (lakeside.name, lakeside.time_zone) == ("Lake", "UTC")
