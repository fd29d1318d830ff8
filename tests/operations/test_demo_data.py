import re
from datetime import timedelta

import pytest
from django.db.models import Max, Min
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.actions import create_assignment
from classroom.assignments.models import Assignment
from classroom.operations import demo
from classroom.operations.demo import history, school
from classroom.operations.demo.child import SimulatedChild, plausible_mistakes
from classroom.people.access import students_in
from classroom.people.actions import children, staff
from classroom.people.models import SchoolClass, User
from classroom.people.names import short_names
from classroom.people.pictures import are_right
from classroom.play import flow, records, referee, seating
from classroom.play.attempts import counted
from classroom.play.models import Attempt, Equation, NeighbourCheck, Round, Score
from classroom.play.on_offer import games_for
from games import codec
from games.chance import Dice
from games.sums import Sum

SITE = "http://demo.test"
STAFF_LINE = rf"^(Administrator|Teacher): +{SITE}/login/  email: (\S+)  password: (\S+)$"
CHILD_LINE = rf"^Child: +{SITE}/join/  class code: (\w+)  name: (.+)  pictures: (.+)$"


@pytest.fixture
def small_school(db, monkeypatch):
    """The same code on three children with no history, which is much quicker."""
    grade, teacher, everyone = school.CLASSES["Robins"]
    few = dict(list(everyone.items())[:3])
    monkeypatch.setattr(school, "CLASSES", {"Robins": (grade, teacher, few)})
    monkeypatch.setattr(history, "PLANS", {"Robins": ()})


def follow(lines, client):
    """Use each printed way in, and return the child's class and the child."""
    printed = "\n".join(lines)
    ways = re.findall(STAFF_LINE, printed, re.MULTILINE)
    assert [part for part, _, _ in ways] == ["Administrator", "Teacher"]
    ((code, name, pictures),) = re.findall(CHILD_LINE, printed, re.MULTILINE)
    school_class = SchoolClass.objects.get(code=code)
    for part, email, password in ways:
        assert client.login(email=email, password=password)
        assert User.objects.get(email=email).role == part.lower()
        assert client.get(reverse("reports:class", args=[school_class.pk])).status_code == 200
    names = short_names(students_in(school_class))
    child = User.objects.get(pk__in=[pk for pk in names if names[pk] == name])
    assert are_right(child, pictures.lower().split(", "))
    return school_class, child


def games_dealt_at_once(school_class, child):
    games = []
    for session in school_class.assignments.filter(ended_at=None, way="together").order_by("game"):
        table = seating.arrive([child], session.pk, timezone.now())
        round_ = table.rounds.get()
        assert round_.ended_at is None
        assert round_.seats.exclude(bot="").count() == session.table_size - 1
        games.append(session.game)
    return games


@pytest.mark.slow
def test_the_first_start_plays_weeks_of_real_history(db, client, monkeypatch):
    seeds = iter(range(10_000))
    monkeypatch.setattr(referee, "new_seed", lambda: f"demo {next(seeds)}")

    school_class, child = follow(demo.prepare(SITE), client)

    assert "simulated" in school_class.school.name
    assert SchoolClass.objects.count() == 3
    span = Attempt.objects.aggregate(first=Min("made_at"), last=Max("made_at"))
    assert span["first"] + timedelta(weeks=3) < span["last"] < timezone.now()
    levels = Assignment.objects.filter(game="arithmetic").values_list("options", flat=True)
    assert {options["level"] for options in levels} == {1, 2, 3}
    for round_ in Round.objects.all():
        assert codec.to_json(records.replay(round_)) == round_.state

    assert 0.6 < counted().filter(correct=True).count() / counted().count() < 0.95
    assert Attempt.objects.filter(first_try=False, correct=True).exists()
    assert Equation.objects.filter(too_late=True).exists()
    assert NeighbourCheck.objects.exists()
    assert Attempt.objects.filter(in_team=True).exists()
    partners = Assignment.objects.get(play_as="partners")
    answered = counted().filter(seat__round__table__assignment=partners).values("student")
    assert not partners.arrivals.exclude(student__in=answered).exists()
    assert Score.objects.filter(seat__bot="", points_missed=None).exclude(lay_down="").exists()

    client.force_login(school.cast().administrator)
    sessions = Assignment.objects.values_list("pk", flat=True)
    pages = [client.get(reverse("reports:session", args=[pk])) for pk in sessions]
    assert {page.status_code for page in pages} == {200}
    assert any("Absent" in page.text for page in pages)
    assert games_dealt_at_once(school_class, child) == ["arithmetic", "snap"]


def test_a_restart_prints_the_same_ways_in_and_keeps_a_game_in_progress(small_school, client):
    first = demo.prepare(SITE)
    games_dealt_at_once(*follow(first, client))
    before = list(Round.objects.order_by("pk").values())

    assert demo.prepare(SITE) == first
    assert list(Round.objects.order_by("pk").values()) == before


def test_there_is_homework_to_do_which_a_restart_renews_once_it_is_overdue(small_school, client):
    _, child = follow(demo.prepare(SITE), client)
    homework = Assignment.objects.get(way="own")
    assert counted().filter(assignment=homework, source="home").exists()
    assert [game.session.way for game in games_for([child], timezone.now())] == [
        *("together", "together", "own")
    ]

    Assignment.objects.filter(way="own").update(due_at=timezone.now())
    demo.prepare(SITE)

    assert Assignment.objects.filter(way="own", due_at__gt=timezone.now()).count() == 1


def test_a_restart_undoes_what_would_keep_a_visitor_out(small_school, client):
    demo.prepare(SITE)
    cast = school.cast()
    staff.deactivate(cast.teacher)
    staff.change_password(cast.administrator, "a visitor's own password")
    children.rename_child(cast.child, "Zoe", "Quill")
    children.reset_pictures(cast.child)
    children.take_out(cast.school_class, cast.child)
    for session in Assignment.objects.all():
        flow.end_session(session.pk, timezone.now())

    school_class, child = follow(demo.prepare(SITE), client)

    assert child.full_name == "Zoe Quill"
    assert games_dealt_at_once(school_class, child) == ["arithmetic", "snap"]


def test_games_that_the_visitor_has_finished_are_replaced(small_school, client):
    school_class, child = follow(demo.prepare(SITE), client)
    for session in Assignment.objects.filter(way="together"):
        table = seating.arrive([child], session.pk, timezone.now())
        session.tables.filter(pk=table.pk).update(finished_at=timezone.now())

    demo.prepare(SITE)

    assert Assignment.objects.exclude(ended_at=None).count() == 2
    assert games_dealt_at_once(school_class, child) == ["arithmetic", "snap"]


def test_a_restart_leaves_the_visitors_free_practice_alone(small_school, client):
    school_class, child = follow(demo.prepare(SITE), client)
    school_class.assignments.update(ended_at=timezone.now())
    practice = create_assignment(
        school_class, None, game="snap", options={}, rounds=1, practice_for=child
    )
    seating.arrive([child], practice.pk, timezone.now())

    demo.prepare(SITE)

    still_open = Assignment.objects.filter(game="snap", ended_at=None).order_by("pk")
    assert [session.practice_for for session in still_open] == [child, None]


def test_passwords_differ_between_installs(small_school, settings):
    def passwords():
        printed = "\n".join(demo.prepare(SITE))
        return {password for *_, password in re.findall(STAFF_LINE, printed, re.MULTILINE)}

    here = passwords()
    settings.SECRET_KEY = "another install's key"

    assert len(here | passwords()) == 4


def test_an_interrupted_fill_leaves_nothing_and_is_redone(small_school, client, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(flow, "mark_ready", interrupt)
        with pytest.raises(KeyboardInterrupt):
            demo.prepare(SITE)
    assert not User.objects.exists()

    assert games_dealt_at_once(*follow(demo.prepare(SITE), client)) == ["arithmetic", "snap"]


@pytest.mark.parametrize(
    ("asked", "mistakes"),
    [
        ("27 + 15", {41, 43, 32}),
        ("double 12", {23, 25, 12}),
        ("5 + 4 + 3", {11, 13, 9}),
        ("4 - 9", {-6, -4, 13, 5}),
        ("3 - 3", {1, 6}),
    ],
)
def test_a_simulated_child_makes_a_childs_mistakes(asked, mistakes):
    question = Sum.parse(asked)

    assert set(plausible_mistakes(question)) == mistakes
    assert SimulatedChild(slip_percent=100).answer(question, Dice("any")) in mistakes
    assert SimulatedChild(slip_percent=0).answer(question, Dice("any")) == question.value
