import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.people import access, idle
from classroom.people.actions import children
from classroom.people.models import KnownDevice, SchoolClass, User
from classroom.people.names import full_names, short_names
from classroom.people.pictures import pictures_for
from tests import factories
from tests.people.steps import device_in, device_of, said, tap_pictures


@pytest.fixture
def tess(signed_in, teacher):
    return signed_in(teacher)


@pytest.fixture
def page(school_class):
    return f"/classes/{school_class.pk}/children/"


def register(school_class):
    return sorted(full_names(access.students_in(school_class)).values())


def test_a_class_opens_at_children_until_it_has_some(tess, teacher, signed_in, colleague):
    response = tess.post("/classes/new/", {"name": " Year  2 ", "grade": "2"})
    made = SchoolClass.objects.get(name="Year 2", school=teacher.school)
    assert list(access.teachers_of(made)) == [teacher]
    assert f'href="{response.url}"' in tess.get("/classes/").text
    tess.post(response.url, {"names": "Ana"})
    assert access.students_in(made).get().grade == "2"
    listing = tess.get("/classes/").text
    assert f'href="{reverse("assignments:list", args=[made.pk])}"' in listing
    assert "1 child<" in listing
    assert "Year 2" not in signed_in(colleague).get("/classes/").text


def test_an_administrator_chooses_the_school_and_whether_to_teach(
    signed_in, district_administrator, school, outsider
):
    client = signed_in(district_administrator)
    sister = factories.make_school("Lakeside", school.district)
    client.post("/classes/new/", {"name": "Mine", "school": sister.pk, "teaching": "on"})
    client.post("/classes/new/", {"name": "Theirs", "school": school.pk})
    client.post("/classes/new/", {"name": "Abroad", "school": outsider.school_id})
    made = {c.name: (c.school, list(access.teachers_of(c))) for c in SchoolClass.objects.all()}
    assert made == {"Mine": (sister, [district_administrator]), "Theirs": (school, [])}


def test_renaming_a_class_keeps_its_code(tess, school_class):
    url = f"/classes/{school_class.pk}/settings/"
    assert "required" in tess.post(url, {"name": ""}).context["form"].errors["name"][0]
    tess.post(url, {"name": "Barn Owls"})
    assert SchoolClass.objects.get(code=school_class.code).name == "Barn Owls"


def test_co_teachers_come_from_the_school_and_one_must_stay(
    tess, signed_in, school_class, teacher, colleague, outsider, ana, published
):
    url = f"/classes/{school_class.pk}/teachers/"
    refused = tess.post(f"{url}{teacher.pk}/remove/")
    assert said(refused) == ["A class needs a teacher. Add another one first."]
    for user in (outsider, ana, colleague, colleague):
        tess.post(f"{url}add/", {"teacher": user.pk})
    assert list(access.teachers_of(school_class)) == [colleague, teacher]
    assert tess.post(f"{url}{teacher.pk}/remove/").url == "/classes/"
    assert list(access.classes_for(teacher)) == []
    assert published == [idle.topic(teacher.pk)]
    assert list(access.classes_for(colleague)) == [school_class]


def test_pasting_a_list_twice_does_not_double_the_class(tess, page, school_class):
    names = "1. Ana Ruiz\nReed, Sam\nSam Reed\n李明"
    first = tess.post(page, {"names": names}, follow=True).text
    assert "Added 4 children." in first
    assert "told apart by a number: Sam Reed (2)." in first
    second = tess.post(page, {"names": names.upper() + "\nBo"}, follow=True).text
    assert "4 names were already in the class" in second
    assert register(school_class) == ["Ana Ruiz", "Bo", "Sam Reed (1)", "Sam Reed (2)", "李明"]


@pytest.mark.django_db(transaction=True)
def test_a_double_click_adds_the_list_once(school_class):
    together = threading.Barrier(3)

    def add(_thread):
        together.wait()
        try:
            return len(children.add_children(school_class, [("Ana", ""), ("Ben", "")]).new)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(add, range(3))) == [0, 0, 2]


def test_a_bad_line_adds_nobody_and_keeps_the_text(tess, page, school_class):
    response = tess.post(page, {"names": "Ana Ruiz\n<b>, x, y"})
    assert "Line 2, “&lt;b&gt;, x, y”" in response.text
    assert "Ana Ruiz\n&lt;b&gt;, x, y</textarea>" in response.text
    assert register(school_class) == []


def test_an_overfull_class_adds_nobody(tess, page, ana, monkeypatch):
    monkeypatch.setattr(children, "LARGEST_CLASS", 2)
    assert "up to 2 children" in tess.post(page, {"names": "Ben\nCy"}).text
    assert list(User.objects.filter(role="student")) == [ana]


def test_a_namesakes_number_outlasts_the_other_child(school_class):
    first, second = children.add_children(school_class, [("Sam", "Reed")] * 2).new
    children.take_out(school_class, first)
    assert register(school_class) == ["Sam Reed (2)"]
    assert short_names(access.students_in(school_class)) == {second.pk: "Sam R. (2)"}


def test_renaming_keeps_the_pictures(tess, page, school_class, ana, ben):
    pictures = pictures_for(ana)
    tess.post(f"{page}{ana.pk}/", {"given_name": "Ben", "family_name": "Okafor"})
    assert register(school_class) == ["Ben Okafor (1)", "Ben Okafor (2)"]
    tess.post(f"{page}{ana.pk}/", {"given_name": "Zoe\u0308", "family_name": ""})
    ana.refresh_from_db()
    assert (full_names([ana]), pictures_for(ana)) == ({ana.pk: "Zoë"}, pictures)


@pytest.mark.parametrize("way_back", ["button", "typed"])
def test_a_child_taken_out_comes_back_as_the_same_child(tess, page, school_class, ana, way_back):
    tess.post(f"{page}{ana.pk}/take-out/")
    context = tess.get(page).context
    assert (context["present"], context["former"]) == ([], [(ana.pk, "Ana Ruiz")])
    for _twice in range(2):
        tess.post(
            f"{page}{ana.pk}/put-back/" if way_back == "button" else page, {"names": "Ana Ruiz"}
        )
    assert list(access.students_in(school_class)) == [ana]
    ends = ana.enrolments.order_by("pk").values_list("ends_on", flat=True)
    assert list(ends) == [school_class.school.today(), None]


def test_only_children_the_teacher_knows_can_be_added(tess, school, teacher, colleague, ana):
    club = factories.make_class(school, teacher, name="Club")
    unknown = factories.make_student(factories.make_class(school, colleague), "Uma Known")
    url = f"/classes/{club.pk}/children/add/"
    assert "Uma" not in tess.get(url).text
    assert tess.post(url, {"students": [ana.pk, unknown.pk]}).status_code == 200
    assert register(club) == []
    tess.post(url, {"students": [ana.pk]})
    assert sorted(each.name for each in access.classes_for(ana)) == ["Club", "Owls"]


def test_what_a_card_says_signs_the_child_in(tess, page, school_class, ana, ben, settings):
    settings.PUBLIC_URL = "http://maths.school.example"
    assert [card["name"] for card in tess.get(f"{page}cards/").context["cards"]] == [
        "Ana R.",
        "Ben O.",
    ]
    response = tess.get(f"{page}{ben.pk}/card/")
    (card,) = response.context["cards"]
    assert "http://maths.school.example/join/" in response.text
    assert school_class.code in response.text
    keys = " ".join(picture.key for picture in card["pictures"])
    signed_in = device_in(school_class).post(f"/join/{ben.pk}/", {"pictures": keys})
    assert signed_in.url == reverse("play:home")


def test_cards_warn_of_an_address_that_children_cannot_reach(signed_in, teacher, page):
    for host, warned in (("127.0.0.1:8000", True), ("192.0.2.7:8000", False)):
        text = signed_in(teacher).get(f"{page}cards/", headers={"host": host}).text
        assert ("only on this computer" in text) is warned


def test_a_reset_spoils_the_old_card(tess, page, school_class, ana):
    device = device_of(ana, school_class)
    assert tess.post(f"{page}{ana.pk}/reset-pictures/").url == f"{page}{ana.pk}/card/"
    assert KnownDevice.objects.count() == 0
    assert "Not quite" in tap_pictures(device, ana).text
    ana.refresh_from_db()
    assert tap_pictures(device, ana).url == reverse("play:home")


def test_more_children_and_classes_cost_no_more_queries(
    tess, page, school, teacher, school_class, ana
):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for url in ("/classes/", page, f"{page}cards/"):
                tess.get(url)
        return len(captured)

    few = queries()
    children.add_children(school_class, [(f"Child{n}", "") for n in range(26)])
    factories.make_class(school, teacher, name="Foxes")
    assert queries() == few
