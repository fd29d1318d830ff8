from datetime import date

from tests import factories
from tests.reports.lessons import MORNING, Lesson, attempts


def test_accuracy_is_a_childs_own_first_tries_in_this_class(report, school, school_class, ana):
    voided = Lesson(school_class, "snap", [ana])
    voided.table.rounds.update(voided_at=MORNING)
    attempts(ana, school_class, right=8, wrong=[10, 12])
    attempts(ana, school_class, right=2, wrong=[1], first_try=False)
    attempts(ana, school_class, right=3, wrong=[2], in_team=True)
    attempts(ana, school_class, right=4, wrong=[3], seat=voided.round.seats.get(number=0))
    attempts(ana, factories.make_class(school, name="Larks"), right=5, wrong=[4])

    page = report("class", school_class)

    assert page.texts("data-child") == [
        "Ana Ruiz 1 session 8 of 10 right 80% 49–94% 7 + 4 = 12 (11) 7 + 4 = 10 (11)"
    ]
    assert page.all("id", "too-few") == []


def test_too_few_attempts_get_a_name_and_every_wrong_answer(report, school_class, ana, ben):
    factories.make_student(school_class, "Cleo Park")
    attempts(ana, school_class, wrong=range(1, 10))
    attempts(ben, school_class, right=40, wrong=range(1, 11))

    page = report("class", school_class)

    few, many, none = page.all("data-child")
    assert "so far: Ana Ruiz, Cleo Park. That is" in page.one("id", "too-few").text
    assert few.texts("data-accuracy") == ["0 of 9"]
    assert "%" not in few.text
    assert few.values("data-said") == list("987654321")
    assert many.texts("data-interval") == ["67–89%"]
    assert many.values("data-said") == ["10", "9", "8"]
    assert none.text == "Cleo Park 0 sessions No answers"
    assert page.one("data-participation").text == "Children taking part 2 of 3"
    assert page.one("data-overall").text == "Right first time 40 of 59 right 68%"


def test_a_child_who_has_left_keeps_their_history(report, school_class, ana, ben):
    mistyped = factories.make_student(school_class, "Bne Okafor")
    attempts(ana, school_class, right=4, wrong=[10])
    for child in (ana, mistyped):
        child.enrolments.update(ends_on=date(2020, 1, 1))

    page = report("class", school_class)

    assert page.values("data-child") == ["Ben Okafor", "Ana Ruiz"]
    assert "Has left 0 sessions 4 of 5" in page.one("data-child", "Ana Ruiz").text
    assert "Ana" not in page.one("id", "too-few").text


def test_children_are_sorted_by_name_or_lowest_first(report, school_class, ana, ben):
    elodie, finn = (factories.make_student(school_class, name) for name in ("Élodie", "Finn"))
    attempts(ana, school_class, right=10)
    attempts(ben, school_class, right=9, wrong=[1])
    attempts(elodie, school_class, right=8, wrong=[1, 2])
    attempts(finn, school_class, right=2)

    by_name = ["Ana Ruiz", "Ben Okafor", "Élodie", "Finn"]
    assert report("class", school_class).values("data-child") == by_name
    assert report("class", school_class, order="accuracy").values("data-child") == by_name[::-1]


def test_a_class_with_no_answers_says_so(report, school_class, ana):
    page = report("class", school_class)

    assert "No answers yet" in page.text
    assert "%" not in page.text
