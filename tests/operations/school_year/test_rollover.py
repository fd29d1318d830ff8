from datetime import UTC, date, datetime
from html.parser import HTMLParser

import pytest

from classroom.operations.school_year import archiving, rollover, years
from classroom.operations.school_year.grades import next_grade, next_name
from classroom.operations.school_year.rollover import AlreadyDone, ClassPlan, Fate
from classroom.operations.school_year.views import rollover as views
from classroom.people import access
from classroom.people.actions.classes import create_class
from classroom.people.actions.schools import create_district, create_school, ensure_current_year
from classroom.people.models import SchoolClass, User
from classroom.people.pictures import pictures_for
from classroom.reports.school_class import class_report
from tests import factories
from tests.people.steps import device_of, said, who_is_on
from tests.play.tables import assign
from tests.reports.lessons import attempts


def on(clock, *day):
    clock.now = datetime(*day, 12, tzinfo=UTC)


@pytest.fixture
def school(db, clock):
    """In June, near the end of a year that began on 1 August 2029."""
    on(clock, 2030, 6, 20)
    return create_school(create_district("Hills"), "Hillside")


class Fields(HTMLParser):
    """What a browser would send from the page."""

    def __init__(self, page):
        super().__init__()
        self.data = {}
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.data[self.select] = [given["value"]]
        elif tag == "input" and (given["type"] != "checkbox" or "checked" in given):
            self.data.setdefault(given["name"], []).append(given.get("value", ""))


def choose(school_class, **fields):
    return {f"class{school_class.pk}-{name}": value for name, value in fields.items()}


def preview(browser, address, changes=None):
    return browser.post(address, Fields(browser.get(address)).data | (changes or {}))


def confirm(browser, address, page):
    return browser.post(address, Fields(page).data | {"confirm": ""})


def in_use(school):
    return sorted(
        (
            each.name,
            each.grade,
            each.year.name,
            [one.given_name for one in access.teachers_of(each)],
            [one.given_name for one in access.students_in(each)],
        )
        for each in school.classes.filter(archived_at=None)
    )


def spans(school):
    return list(school.years.order_by("starts_on").values_list("name", "starts_on", "ends_on"))


@pytest.fixture
def office(signed_in, administrator):
    return signed_in(administrator)


@pytest.fixture
def address(school):
    return f"/schools/{school.pk}/roll-over/"


def test_a_school_rolls_over(office, address, school, teacher, colleague, school_class, foxes, ana):
    leavers, club, nursery = (
        factories.make_class(school, teacher, name=n) for n in ("Y6", "Club", "Cubs")
    )
    for each, name in ((leavers, "Leo"), (club, "Cy"), (foxes, "Flo"), (nursery, "Ned")):
        factories.make_student(each, name)
    attempts(ana, school_class, right=5)
    session, pictures, before = assign(school_class, "snap"), pictures_for(ana), in_use(school)
    page = preview(
        office,
        address,
        choose(school_class, fate="up_and_intake", name="Hawks", grade="3", teachers=colleague.pk)
        | choose(leavers, fate="end", name="")
        | choose(club, fate="carry_on")
        | choose(nursery, fate="intake"),
    )
    assert "2 children will be in no class" in page.text
    assert "1 open or scheduled" in page.text
    assert in_use(school) == before
    assert school.years.count() == 1

    confirm(office, address, page)

    assert in_use(school) == [
        ("Club", "", "2030–31", ["Tess"], ["Cy"]),
        ("Cubs", "", "2030–31", ["Tess"], []),
        ("Foxes", "", "2030–31", ["Colin"], ["Flo"]),
        ("Hawks", "3", "2030–31", ["Colin"], ["Ana"]),
        ("Owls", "", "2030–31", ["Tess"], []),
    ]
    for row in (ana, session, school_class):
        row.refresh_from_db()
    hawks = school.classes.get(name="Hawks")
    assert pictures_for(ana) == pictures
    assert who_is_on(device_of(ana, hawks)) == ana.pk
    assert ana.grade == "3"
    assert session.ended_at
    assert school_class.year.name == "2029–30"
    assert [class_report(each).accuracy.attempts for each in (school_class, hawks)] == [5, 0]
    assert "no class left to roll over" in office.get(address).text


@pytest.mark.parametrize("fate", Fate.values)
@pytest.mark.parametrize("month", [6, 9])
def test_pressing_twice_does_it_once(
    clock, signed_in, administrator, address, school, school_class, ana, fate, month
):
    on(clock, 2030, month, 20)
    office = signed_in(administrator)
    page = preview(office, address, choose(school_class, fate=fate))
    confirm(office, address, page)
    once = in_use(school), spans(school), SchoolClass.objects.count()
    assert said(confirm(office, address, page))[-1].startswith("Nothing more was changed")
    assert (in_use(school), spans(school), SchoolClass.objects.count()) == once
    assert [name for name, *_ in spans(school)] == ["2029–30", "2030–31"]


def test_a_class_archived_meanwhile_stops_it_all(clock, school, school_class, foxes):
    plans = [ClassPlan(each, Fate.UP, "New") for each in (school_class, foxes)]
    archiving.archive(SchoolClass.objects.get(pk=foxes.pk), clock.now)
    with pytest.raises(AlreadyDone):
        rollover.roll_over(school, years.proposed(school, [foxes]), plans, clock.now)
    assert school.classes.count() == 2
    assert school.years.count() == 1


def test_a_failure_part_way_leaves_nothing(monkeypatch, clock, school, school_class, foxes, ana):
    before, archive = in_use(school), archiving.archive
    monkeypatch.setattr(
        archiving, "archive", lambda c, now: 1 / 0 if c == foxes else archive(c, now)
    )
    plans = [ClassPlan(each, Fate.UP, "New", "4") for each in (school_class, foxes)]
    with pytest.raises(ZeroDivisionError):
        rollover.roll_over(school, years.proposed(school, [foxes]), plans, clock.now)
    ana.refresh_from_db()
    assert (in_use(school), school.years.count(), ana.grade) == (before, 1, "")


def test_june_for_september(clock, office, address, school, school_class, ana):
    dates = {"year-name": "Next", "year-first_day": "2030-09-04", "year-last_day": "2031-07-18"}
    confirm(office, address, preview(office, address, dates))
    for day in ((2030, 6, 21), (2030, 8, 15), (2030, 9, 4), (2031, 7, 18)):
        on(clock, *day)
        assert create_class(school, "New").year.name == "Next"
        assert access.classes_for(ana).get().year.name == "Next"
    on(clock, 2031, 7, 19)
    assert ensure_current_year(school) == ensure_current_year(school)
    assert spans(school) == [
        ("2029–30", date(2029, 8, 1), date(2030, 8, 1)),
        ("Next", date(2030, 9, 4), date(2031, 7, 19)),
        ("2031–32", date(2031, 9, 4), date(2032, 7, 19)),
    ]


def test_an_earlier_start_cuts_the_old_year_short(office, address, school, school_class):
    confirm(office, address, preview(office, address, {"year-first_day": "2030-07-15"}))
    assert [span[1:] for span in spans(school)] == [
        (date(2029, 8, 1), date(2030, 7, 15)),
        (date(2030, 7, 15), date(2031, 8, 1)),
    ]


@pytest.mark.parametrize(
    ("first", "last", "why"),
    [
        ("2030-09-01", "2030-08-01", "must come after"),
        ("2029-09-01", "2030-01-01", "already over"),
        ("2030-09-01", "2040-07-01", "18 months"),
        ("2029-08-01", "2030-07-31", "later than 2029–30"),
        ("2030-09-01", "9999-12-31", "less than or equal"),
        ("2130-09-01", "2131-07-01", "within 18 months"),
        ("soon", "2031-07-01", "valid date"),
    ],
)
def test_bad_dates_are_explained(office, address, school, school_class, first, last, why):
    changes = {"year-first_day": first, "year-last_day": last, "confirm": ""}
    page = preview(office, address, changes | choose(school_class, name="Typed"))
    assert why in page.text
    assert 'value="Typed"' in page.text
    assert school.years.count() == school.classes.count() == 1


def test_going_back_keeps_the_choices(office, address, colleague, school_class, ana):
    chosen = choose(school_class, fate=["up"], name=["Hawks"], teachers=[str(colleague.pk)])
    page = office.post(address, Fields(preview(office, address, chosen)).data | {"change": ""})
    assert "Preview" in page.text
    assert {name: Fields(page).data.get(name) for name in chosen} == chosen


def test_a_teacher_rolls_over_their_own_class(
    signed_in, office, address, school, teacher, colleague, outsider, school_class, foxes, ana
):
    browser, own = signed_in(teacher), f"/classes/{school_class.pk}/roll-over/"
    assert browser.get(address).status_code == 404
    assert signed_in(colleague).get(own).status_code == 404
    assert "Tick at least one" in preview(browser, own, choose(school_class, teachers=[])).text
    assert "valid choice" in preview(browser, own, choose(school_class, teachers=outsider.pk)).text

    page = preview(browser, own, {"year-name": "Mine"} | choose(foxes, fate="end"))
    for _press in range(2):
        assert confirm(browser, own, page).url == "/classes/"
    assert in_use(school) == [
        ("Foxes", "", "2029–30", ["Colin"], []),
        ("Owls", "", "2030–31", ["Tess"], ["Ana"]),
    ]
    assert ensure_current_year(school).name == "2029–30"

    rest = {"year-name": "Ours", "year-first_day": "2030-09-02"}
    confirm(office, address, preview(office, address, rest))
    assert [line[2] for line in in_use(school)] == ["Ours", "Ours"]
    assert school.years.count() == 2


def test_a_child_goes_up_one_grade(clock, school, school_class, foxes, ana, ben):
    SchoolClass.objects.update(grade="2")
    factories.enrol(ana, foxes)
    User.objects.filter(pk=ana.pk).update(grade="2")
    User.objects.filter(pk=ben.pk).update(grade="1")
    plans = [ClassPlan(each, Fate.UP, each.name, "3") for each in school.classes.all()]
    rollover.roll_over(school, years.proposed(school, [foxes]), plans, clock.now)
    assert [User.objects.get(pk=one.pk).grade for one in (ana, ben)] == ["3", "2"]


def test_a_large_school_goes_in_batches(monkeypatch, office, address, school, school_class, foxes):
    monkeypatch.setattr(views, "MOST_AT_ONCE", 1)
    assert "1 more class is offered" in office.get(address).text
    for _batch in range(2):
        confirm(office, address, preview(office, address))
    assert [line[2] for line in in_use(school)] == ["2030–31", "2030–31"]


@pytest.mark.parametrize(
    ("name", "grade", "expected"),
    [
        ("2B", "2", ("3B", "3")),
        ("Room 12", "Year 2", ("Room 12", "Year 3")),
        ("2nd grade, room 201", "2nd", ("3rd grade, room 201", "3rd")),
        ("Grade 3", "03", ("Grade 4", "04")),
        ("1/2 Owls", "1/2", ("2/3 Owls", "2/3")),
        ("Cubs", "K", ("Cubs", "1")),
        ("Owls 2", "", ("Owls 2", "")),
        ("Owls", "Juniors", ("Owls", "Juniors")),
    ],
)
def test_guesses(name, grade, expected):
    assert (next_name(name, grade), next_grade(grade)) == expected
