"""Repeating, copying and deleting."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from django.forms import model_to_dict
from django.urls import reverse

from classroom.assignments import actions, schedule
from classroom.assignments.models import Assignment
from classroom.people.actions.children import take_out
from classroom.play import flow, seating
from tests import factories
from tests.assignments.forms import become, filled, send, times, unfolded
from tests.play.tables import assign
from tests.reports.pages import read

pytestmark = pytest.mark.usefixtures("now")


@pytest.fixture
def source(client, teacher, school_class, ana, ben, now):
    client.force_login(teacher)
    factories.make_student(school_class, "Cleo Left-Out")
    made = assign(
        school_class,
        "snap",
        rounds=3,
        table_size=6,
        bot_strength="sharp",
        play_as="teams",
        team_size=3,
        grouping="mixed",
        score_pad=True,
        chosen=[ana, ben],
        own_options={ben: {"deck": "within-10"}},
        addition_only=True,
        round_seconds=120,
        now=now - timedelta(days=7),
    )
    Assignment.objects.update(started_at=now, winding_up=True)
    flow.end_session(made.pk, now)
    return made


@pytest.fixture
def tokyo_class(school, teacher):
    other_school = factories.make_school("Tokyo", school.district, "Asia/Tokyo")
    return factories.make_class(other_school, teacher, name="Cranes")


def settings_of(session):
    own = dict(session.assignees.values_list("student", "options"))
    of_its_time = ["id", "created_by", "created_at", "opens_at"]
    return model_to_dict(session, exclude=of_its_time) | {"own": own}


def newest():
    return Assignment.objects.latest("pk")


def copy_page(session):
    return reverse("assignments:copy", args=[session.pk])


def repeat_url(session):
    return reverse("assignments:repeat", args=[session.pk, uuid4()])


def delete_page(session):
    return reverse("assignments:delete", args=[session.school_class_id, session.pk])


def test_a_repeat_is_the_same_session_afresh_and_a_double_click_makes_one(client, source, now):
    listed = read(client.get(reverse("assignments:list", args=[source.school_class_id])))
    (button,) = listed.one("data-session").values("action")

    first, second = client.post(button), client.post(button)

    assert first.url == second.url == reverse("hosting:board", args=[newest().pk])
    assert Assignment.objects.count() == 2
    assert (settings_of(newest()), newest().opens_at) == (settings_of(source), now)


def test_a_repeat_leaves_out_children_who_have_left(client, source, school_class, ana, ben):
    take_out(school_class, ben)
    client.post(repeat_url(source))
    assert settings_of(newest())["own"] == {ana.pk: {}}

    take_out(school_class, ana)
    assert "Choose others" in read(client.post(repeat_url(source), follow=True)).text
    assert Assignment.objects.count() == 2


@pytest.mark.parametrize(
    ("opened", "due", "due_again"),
    [
        # Set in winter, for 18:00 three days on.
        ((1, 7, 9), (1, 10, 18), (7, 5, 17)),
        # Due on the day it was set, at a time that has passed today.
        ((7, 1, 8), (7, 1, 10), (7, 3, 10)),
    ],
)
def test_repeated_homework_has_as_many_days_and_the_same_hour(
    client, teacher, school_class, opened, due, due_again
):
    opened, due, due_again = (datetime(2030, *at, tzinfo=UTC) for at in (opened, due, due_again))
    homework = assign(school_class, way="own", now=opened, due_at=due)
    client.force_login(teacher)

    client.post(repeat_url(homework))
    assert (newest().way, newest().due_at) == ("own", due_again)

    send(client, copy_page(homework))
    assert (Assignment.objects.count(), newest().due_at) == (3, due_again)


def test_a_repeat_due_in_the_hour_that_the_clocks_skip_is_due_just_after(school_class):
    opened, due = datetime(2030, 1, 7, 9, tzinfo=UTC), datetime(2030, 1, 8, 1, 30, tzinfo=UTC)
    homework = assign(school_class, way="own", now=opened, due_at=due)

    again = schedule.due_if_repeated(homework, datetime(2030, 3, 30, 9, tzinfo=UTC))

    assert f"{again.astimezone(school_class.school.zone):%d %H:%M}" == "31 02:30"


def test_an_untouched_copy_is_the_same_session_and_shows_its_chosen_children(client, source):
    assert unfolded(read(client.get(copy_page(source)))) == ["children"]

    send(client, copy_page(source))

    assert newest() != source
    assert settings_of(newest()) == settings_of(source)


def test_a_copy_can_take_a_preset_and_keep_its_children(client, source, ana, ben):
    send(client, copy_page(source), preset="arithmetic-9")

    assert (newest().preset, newest().table_size) == ("arithmetic-9", 2)
    assert settings_of(newest())["own"] == {ana.pk: {}, ben.pk: {}}


def test_several_classes_each_get_one_by_their_own_clock(client, source, school_class, tokyo_class):
    classes = [school_class.pk, tokyo_class.pk]
    due = times(due="2030-07-05 18:00")
    sent = filled(client, copy_page(source), classes=classes, way="own", **due)

    client.post(copy_page(source), sent)
    page = read(client.post(copy_page(source), sent, follow=True))

    assert "set for Owls, Cranes" in page.text
    here, there = Assignment.objects.exclude(pk=source.pk).order_by("pk")
    assert (here.due_at.hour, here.whole_class, here.assignees.count()) == (17, False, 2)
    assert (there.due_at.hour, there.whole_class, there.assignees.count()) == (9, True, 0)


def test_a_copy_can_go_only_to_another_class(client, source, tokyo_class):
    send(client, copy_page(source), classes=[tokyo_class.pk], chosen=None)

    assert (Assignment.objects.count(), newest().school_class) == (2, tokyo_class)


def test_a_time_that_has_passed_at_one_school_opens_none(client, source, school_class, tokyo_class):
    classes = [school_class.pk, tokyo_class.pk]
    due = times(due="2030-07-02 18:00")

    page = read(send(client, copy_page(source), classes=classes, way="own", **due))

    assert "21:00 in Asia/Tokyo" in page.one("id", "id_due_error").text
    assert Assignment.objects.count() == 1


def test_a_failure_in_one_class_opens_none(teacher, school_class, tokyo_class):
    fine = {"game": "snap", "options": {}, "rounds": 1}

    with pytest.raises(ValueError, match="rounds"):
        actions.create_assignments(teacher, {school_class: fine, tokyo_class: fine | {"rounds": 0}})

    assert not Assignment.objects.exists()


def test_a_colleagues_class_is_neither_offered_nor_accepted(client, source, school, colleague):
    theirs = factories.make_class(school, colleague, name="Larks")

    page = read(send(client, copy_page(source), classes=[source.school_class_id, theirs.pk]))

    assert "isn’t one of yours" in page.one("id", "id_classes_error").text
    assert ("Larks" in page.text, Assignment.objects.count()) == (False, 1)


def test_deleting_asks_first_and_a_second_press_says_it_has_gone(client, source):
    assert "Delete this session?" in read(client.get(delete_page(source))).text
    assert Assignment.objects.exists()

    for _ in range(2):
        assert "has been deleted" in read(client.post(delete_page(source), follow=True)).text
    assert not Assignment.objects.exists()


@pytest.mark.parametrize("how", ["in the lobby", "on the score pad"])
def test_a_session_that_a_child_has_come_to_is_kept(client, teacher, school_class, ana, now, how):
    session = assign(school_class, grouping="random", score_pad=True)
    client.force_login(teacher)
    if how == "in the lobby":
        seating.arrive([ana], session.pk, now)
    else:
        session.pad_entries.create(student=ana, created_at=now)

    for ask in (client.get, client.post):
        page = read(ask(delete_page(session), follow=True))
        assert "can’t be deleted" in page.text
    assert delete_page(session) not in page.values("href")
    assert Assignment.objects.get() == session


def test_a_session_is_not_reached_through_another_class(client, source, school, colleague):
    theirs = factories.make_class(school, colleague, name="Larks")
    become(client, colleague)

    client.post(reverse("assignments:delete", args=[theirs.pk, source.pk]))

    assert Assignment.objects.get() == source


@pytest.mark.parametrize("who", ["colleague", "outsider", "ana"])
@pytest.mark.parametrize("address_of", [repeat_url, copy_page, delete_page])
def test_only_the_classs_own_staff_may(request, client, source, who, address_of):
    sent = filled(client, copy_page(source))
    become(client, request.getfixturevalue(who))

    assert client.post(address_of(source), sent).status_code == 404
    assert Assignment.objects.get() == source


def test_a_huge_id_finds_nothing(client, source):
    source.pk = 10**30

    assert client.post(repeat_url(source)).status_code == 404
    assert client.get(copy_page(source)).status_code == 404
    assert "has been deleted" in read(client.post(delete_page(source), follow=True)).text
