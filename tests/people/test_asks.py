import pytest

from classroom.people.actions import children, classes
from classroom.people.models import Ask
from tests import factories
from tests.people.steps import company_on, device_in, device_of, said, tap_pictures, who_is_on

pytestmark = pytest.mark.usefixtures("clock")


def ask(device, student, pad="/join/"):
    """Press the button, and return the ask that the screen then shows."""
    return device.post(f"{pad}{student.pk}/", {"teacher": "ask"}, follow=True).context["ask"]


def enter(device, student, pad="/join/"):
    device.post(f"{pad}{student.pk}/", {"teacher": "enter"})
    return who_is_on(device)


@pytest.fixture
def desk(signed_in, teacher, school_class):
    client, url = signed_in(teacher), f"/classes/{school_class.pk}/children/"
    client.let_in = lambda asked: said(client.post(f"{url}asking/{asked.pk}/"))[-1]
    client.asking = lambda: client.get(url).context["door"].asking
    return client


def test_only_the_device_that_was_let_in_gets_in_once(desk, school_class, ana, ben):
    hers, classmates, bystanders = (device_in(school_class) for _ in range(3))
    false, true = ask(classmates, ana), ask(hers, ana)
    assert ask(hers, ana) == true
    assert true.number != false.number
    assert [(each.number, each.has_a_rival) for each in desk.asking()] == [
        (false.number, True),
        (true.number, True),
    ]
    assert (hers.get("/join/answer/").status_code, enter(hers, ana)) == (204, None)

    assert desk.let_in(true) == desk.let_in(true) == "Ana Ruiz is coming in."
    assert desk.let_in(false) == "That device is no longer waiting."
    assert [enter(classmates, ana), enter(bystanders, ana), enter(hers, ben)] == [None] * 3
    assert (hers.get("/join/answer/").text, enter(hers, ana)) == ("ready", ana.pk)
    hers.post("/logout/")
    assert enter(hers, ana) is None


def test_a_grant_lasts_a_minute(desk, school_class, ana, clock):
    device = device_in(school_class)
    desk.let_in(ask(device, ana))
    clock.advance(seconds=60)
    assert enter(device, ana) is None


def test_an_ask_is_listed_while_its_screen_waits(desk, school_class, ana, clock):
    device = device_in(school_class)
    asked = ask(device, ana)
    clock.advance(seconds=30)
    assert (desk.asking(), desk.let_in(asked)) == ([], "That device is no longer waiting.")
    device.get("/join/answer/")
    assert [each.name for each in desk.asking()] == ["Ana R."]
    clock.advance(minutes=10)
    assert (device.get("/join/answer/").text, desk.asking()) == ("ready", [])


def test_a_device_cannot_swap_names_under_the_teachers_finger(desk, school_class, ana, ben):
    device = device_in(school_class)
    as_himself = ask(device, ben)
    ask(device, ana)
    desk.let_in(as_himself)
    assert enter(device, ana) is None


@pytest.mark.parametrize(
    "end",
    [
        lambda device, ana, ben, owls: device.post(f"/join/{ana.pk}/", {"teacher": "cancel"}),
        lambda device, ana, ben, owls: tap_pictures(device, ben),
        lambda device, ana, ben, owls: device_of(ana, owls),
        lambda device, ana, ben, owls: children.reset_pictures(ana),
        lambda device, ana, ben, owls: children.take_out(owls, ana),
        lambda device, ana, ben, owls: classes.change_code(owls, old_code=owls.code),
    ],
    ids=["cancelled", "next child", "in elsewhere", "reset", "left", "new code"],
)
def test_what_ends_a_grant(desk, school_class, ana, ben, end):
    device = device_in(school_class)
    desk.let_in(ask(device, ana))
    end(device, ana, ben, school_class)
    assert not Ask.objects.exists()
    assert enter(device, ana) != ana.pk


def test_a_locked_child_can_ask(desk, school_class, ana):
    device = device_in(school_class)
    for _ in range(5):
        page = tap_pictures(device, ana, right=False)
    assert (page.status_code, "Ask my teacher" in page.text) == (429, True)
    desk.let_in(ask(device, ana))
    assert enter(device, ana) == ana.pk
    assert not desk.get(f"/classes/{school_class.pk}/children/").context["door"]


def test_a_friend_is_let_in_beside_the_first_child(desk, school_class, ana, ben):
    device = device_of(ben, school_class)
    desk.let_in(ask(device, ana, "/friends/add/"))
    enter(device, ana, "/friends/add/")
    assert company_on(device) == [ben, ana]


def test_another_class_cannot_let_a_child_in(signed_in, colleague, school_class, ana):
    device, foxes = device_in(school_class), factories.make_class(ana.school, colleague)
    asked = ask(device, ana)
    for through in (school_class, foxes):
        signed_in(colleague).post(f"/classes/{through.pk}/children/asking/{asked.pk}/")
    assert enter(device, ana) is None


def test_the_list_stays_short_and_is_sent_only_when_it_changes(desk, school_class, ana):
    asked = [ask(device_in(school_class), ana).pk for _ in range(5)]
    url = f"/classes/{school_class.pk}/children/asking/"
    assert desk.get(url, {"shown": asked[2:]}).status_code == 204
    assert desk.get(url).text.count("Let in") == 3
