from django.utils import timezone

from classroom.assignments.models import Assignment, Grouping
from classroom.people.actions import staff
from classroom.people.pictures import pictures_for
from classroom.play import flow
from tests import factories
from tests.hosting.lessons import buttons
from tests.hosting.test_substitutes import make_link, opened
from tests.people.steps import device_in, tap_pictures
from tests.people.test_asks import ask, enter


def test_one_tap_on_the_board_lets_a_child_in(room, school_class, ana, ben):
    room.open(ben)
    assert room.page().all("id", "door") == []
    device = device_in(school_class)
    asked = ask(device, ana)
    assert room.press(f"Let in Ana R., {asked.number}").text == "Ana R. is coming in."
    assert room.page().all("id", "door") == []
    assert enter(device, ana) == ana.pk


def test_the_lobby_has_the_same_button(room, school_class, ana):
    room.open(start=False, grouping=Grouping.RANDOM)
    device = device_in(school_class)
    room.press(f"Let in Ana R., {ask(device, ana).number}", room.page("lobby"))
    assert enter(device, ana) == ana.pk


def test_a_locked_child_and_a_locked_device_are_unlocked(room, school_class, ana, ben):
    room.open()
    device = device_in(school_class)
    for child in room.children[:3]:
        for _ in range(5):
            tap_pictures(device, child, right=False)
    assert room.press("Unlock Ana R.").text == "Ana R. can try again."
    assert tap_pictures(device, ben).status_code == 429
    for _ in range(5):
        tap_pictures(device, room.children[3], right=False)
    room.press("Unlock everyone")
    assert room.page().all("id", "door") == []
    assert tap_pictures(device, ben).status_code == 302


def test_a_substitute_lets_in_only_the_sessions_children_while_it_runs(
    room, school_class, ana, ben
):
    room.open().assignees.create(student=ana)
    Assignment.objects.update(whole_class=False)
    room.client = opened(make_link(room))
    stranger = factories.make_student(factories.make_class(ana.school, name="Foxes"), "Zed")
    anas, bens = device_in(school_class), device_in(school_class)
    hers, his = ask(anas, ana), ask(bens, ben)

    assert buttons(room.page().one("id", "door")) == [f"Let in Ana R., {hers.number}"]
    assert pictures_for(ana)[0].image not in room.client.get(room.url("board")).text
    for asked in (hers, his):
        room.client.post(room.url("let_in", asked))
    assert (enter(anas, ana), enter(bens, ben)) == (ana.pk, None)
    assert "Zed" not in room.client.post(room.url("unlock", stranger), follow=True).text

    flow.end_session(room.session.pk, timezone.now())
    later = device_in(school_class)
    room.client.post(room.url("let_in", ask(later, ana)))
    assert enter(later, ana) is None


def test_reactivating_a_teacher_revives_no_substitutes_link(room, teacher):
    room.open()
    substitute = opened(make_link(room))
    assert substitute.get(room.url("board")).status_code == 200
    staff.deactivate(teacher)
    staff.reactivate(teacher)
    assert substitute.get(room.url("board")).status_code == 403
