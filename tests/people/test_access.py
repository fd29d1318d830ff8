from datetime import UTC, date, datetime

import pytest
from django.db import IntegrityError
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from classroom.people import access
from classroom.people.actions import children, classes, schools
from classroom.people.middleware import SchoolTimeZoneMiddleware
from classroom.people.models import Enrolment, ExternalId, Role, User
from tests import factories

CLASS_ROUTES = ["class", "add_existing", "cards", "unlock_class", "class_settings", "add_teacher"]
CHILD_ROUTES = [
    "child",
    "card",
    "child_preferences",
    "reset_pictures",
    "take_out",
    "put_back",
    "unlock_child",
]


@pytest.fixture
def class_urls(school_class, ana, teacher):
    return [
        *(reverse(f"people:{name}", args=[school_class.pk]) for name in CLASS_ROUTES),
        *(reverse(f"people:{name}", args=[school_class.pk, ana.pk]) for name in CHILD_ROUTES),
        reverse("people:remove_teacher", args=[school_class.pk, teacher.pk]),
    ]


@pytest.mark.parametrize("who", ["colleague", "outsider", "ben"])
def test_another_class_is_not_found(request, signed_in, class_urls, who):
    client = signed_in(request.getfixturevalue(who))
    assert {client.post(url).status_code for url in class_urls} == {404}
    assert {client.get(url).status_code for url in class_urls} == {404, 405}


@pytest.mark.parametrize("who", ["teacher", "administrator", "district_administrator"])
def test_its_teacher_and_administrators_reach_a_class(request, signed_in, class_urls, who):
    client = signed_in(request.getfixturevalue(who))
    assert {client.get(url).status_code for url in class_urls} == {200, 405}


def test_the_signed_out_are_sent_to_sign_in(client, class_urls):
    for url in class_urls:
        assert client.post(url).url == f"/login/?next={url}"
    assert client.get(class_urls[0], headers={"HX-Request": "true"})["HX-Redirect"] == "/login/"


@pytest.mark.parametrize("name", CHILD_ROUTES)
def test_a_child_is_not_reached_through_another_class(signed_in, school, colleague, ana, name):
    theirs = factories.make_class(school, colleague, name="Foxes")
    url = reverse(f"people:{name}", args=[theirs.pk, ana.pk])
    assert signed_in(colleague).post(url).status_code == 404


def test_teachers_have_no_administrators_pages(signed_in, teacher, colleague, school):
    client = signed_in(teacher)
    assert client.get("/staff/").status_code == 404
    urls = ["/staff/new/", "/schools/", "/schools/new/", f"/schools/{school.pk}/"]
    urls += [f"/staff/{colleague.pk}/{verb}/" for verb in ("link", "deactivate", "reactivate")]
    assert {client.post(url).status_code for url in urls} == {404}


def test_an_administrators_reach(
    school, school_class, administrator, district_administrator, outsider
):
    sister = factories.make_class(factories.make_school("Lakeside", school.district))
    factories.make_class(outsider.school)
    assert set(access.classes_for(administrator)) == {school_class}
    assert set(access.classes_for(district_administrator)) == {school_class, sister}


@pytest.mark.parametrize(
    ("zone", "hour", "local_day"), [("Pacific/Auckland", 20, 6), ("America/Los_Angeles", 2, 4)]
)
def test_enrolments_follow_the_schools_date(school_class, teacher, clock, zone, hour, local_day):
    clock.now = datetime(2030, 3, 5, hour, tzinfo=UTC)
    far_school = factories.make_school("Far away", time_zone=zone)
    far_teacher = factories.make_staff(far_school)
    far_class = classes.create_class(far_school, "Kiwis", teachers=[far_teacher])
    stays, leaves = children.add_children(far_class, [("Aroha", ""), ("Ben", "")]).new
    children.take_out(far_class, leaves)

    assert stays.enrolments.get().starts_on == date(2030, 3, local_day)
    assert list(access.students_in(far_class)) == [stays]
    assert list(access.classes_for(far_teacher)) == list(access.classes_for(stays)) == [far_class]
    assert list(access.classes_for(leaves)) == []
    assert list(access.classes_for(teacher)) == [school_class]


def test_correcting_the_time_zone_loses_nobody(school, school_class, ben, clock):
    clock.now = datetime(2030, 3, 5, 2, tzinfo=UTC)
    (ana,) = children.add_children(school_class, [("Ana", "")]).new
    children.take_out(school_class, ben)
    schools.change_school(school, "Hillside", "America/Los_Angeles")
    assert list(access.students_in(school_class)) == [ana]


def test_pages_use_the_schools_time_zone(rf, school, teacher, district_administrator):
    schools.change_school(school, "Hillside", "Asia/Tokyo")
    view = SchoolTimeZoneMiddleware(lambda _: HttpResponse(timezone.get_current_timezone_name()))
    for user in (teacher, district_administrator):
        request = rf.get("/")
        request.user = user
        assert view(request).text == "Asia/Tokyo"
    assert timezone.get_current_timezone_name() == "UTC"


def test_a_new_school_year_opens_when_the_last_has_run_out(school, clock):
    southern = schools.create_school(school.district, "Southern", first_month=1)
    northern = schools.create_school(school.district, "Northern", first_month=9)
    assert classes.create_class(northern, "A").year.name == "2029–30"
    clock.advance(days=365)
    year = classes.create_class(southern, "B").year
    assert (year.name, year.starts_on, year.ends_on) == ("2031", date(2031, 1, 1), date(2032, 1, 1))


@pytest.mark.parametrize(
    "write",
    [
        lambda ana, teacher: factories.enrol(ana, ana.enrolments.get().school_class),
        lambda ana, teacher: Enrolment.objects.update(ends_on=date(1999, 1, 1)),
        lambda ana, teacher: User.objects.filter(pk=ana.pk).update(email=teacher.email.upper()),
        lambda ana, teacher: User.objects.filter(role=Role.TEACHER).update(school=None),
        lambda ana, teacher: ExternalId.objects.create(
            district=ana.district, source="a", value="1"
        ),
        lambda ana, teacher: [
            user.external_ids.create(district=ana.district, source="a", value="00417")
            for user in (ana, teacher)
        ],
    ],
    ids=["enrolled twice", "dates", "email", "no school", "id of nothing", "id of two"],
)
def test_the_database_refuses_nonsense(ana, teacher, write):
    with pytest.raises(IntegrityError):
        write(ana, teacher)
