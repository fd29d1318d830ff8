from datetime import timedelta

import pytest
from django.urls import reverse

from classroom.people import idle
from classroom.play import amendments
from classroom.play.models import Amendment
from tests import factories
from tests.reports.lessons import MORNING, Lesson, pad_round
from tests.reports.pages import first_tries, read


@pytest.fixture
def lesson(client, teacher, school_class, ana, ben, cleo):
    """One finished round, and the next in play."""
    lesson = Lesson(school_class, "snap", [ana, ben])
    lesson.equations(ana, right=2)
    lesson.equations(ben, wrong=1)
    lesson.first = lesson.round
    lesson.next_round(ana, ben)
    client.force_login(teacher)
    return lesson


def url(name, about):
    return reverse(f"reports:{name}", args=[getattr(about, "pk", about)])


def post(client, name, about, **data):
    return read(client.post(url(name, about), data, follow=True))


def test_a_void_is_confirmed_listed_and_undone(client, lesson):
    asking = read(client.get(url("void_round", lesson.first)))
    assert "every child at the table" in asking.text
    assert asking.texts("data-affected") == ["Ana Ruiz", "Ben Okafor"]
    assert not Amendment.objects.exists()

    page = post(client, "void_round", lesson.first)
    assert first_tries(page) == {}
    assert page.one("data-amendment").text.startswith(
        "Voided for everyone at the table Table 1, round 1 · Tess Cole"
    )
    assert "already voided" in post(client, "void_round", lesson.first).text

    undo = page.one("data-amendment").one("action").attributes["action"]
    assert client.get(undo).status_code == 405
    page = read(client.post(undo, follow=True))
    assert first_tries(page) == {"Ana Ruiz": (2, 2), "Ben Okafor": (0, 1)}
    assert page.one("data-undone").text.startswith("Undone · Tess Cole")
    assert "already been undone" in read(client.post(undo, follow=True)).text


def test_a_move_says_when_the_name_is_still_being_played_under(client, lesson, ana, cleo):
    page = post(client, "move", lesson.session, named=ana.pk, really=cleo.pk, seen=0)

    assert first_tries(page) == {"Ben Okafor": (0, 1), "Cleo Park": (2, 2)}
    assert "Somebody is still playing as Ana Ruiz" in page.text
    assert page.one("data-amendment").text.startswith("Moved from Ana Ruiz to Cleo Park All")


def test_a_double_click_swaps_once(client, lesson, ana, ben):
    form = read(client.get(url("move_round", lesson.first), {"child": ana.pk}))
    assert [one.attributes["value"] for one in form.all("selected")] == [str(ana.pk), ""]
    seen = form.one("name", "seen").attributes["value"]
    data = {"named": ana.pk, "really": ben.pk, "extent": "piece", "swap": "on", "seen": seen}

    post(client, "move_round", lesson.first, **data)
    page = post(client, "move_round", lesson.first, **data)

    assert "wasn’t moved again" in page.text
    assert first_tries(page) == {"Ana Ruiz": (0, 1), "Ben Okafor": (2, 2)}


def test_a_refused_move_explains_and_keeps_the_choices(client, lesson, ana, ben):
    page = post(client, "move", lesson.session, named=ana.pk, really=ben.pk, seen=0)

    assert "swap their work" in page.one("role", "alert").text
    assert [one.text for one in page.all("selected")] == ["Ana Ruiz", "Ben Okafor"]


def test_bad_choices_are_explained_beside_their_field(client, lesson, school, teacher, ana, cleo):
    stranger = factories.make_student(factories.make_class(school, teacher, name="Larks"), "Zed Lo")
    good = {"named": ana.pk, "really": cleo.pk, "seen": 0}
    nonsense = ["", "-1", "9" * 30, "x", "\0"]

    for field, values in {
        "really": [stranger.pk, teacher.pk, ana.pk, *nonsense],
        "named": [cleo.pk, stranger.pk, *nonsense],
    }.items():
        for value in values:
            page = post(client, "move", lesson.session, **good | {field: value})
            assert page.one("id", f"id_{field}_error").text
    assert post(client, "move", lesson.session, **good | {"seen": "x"}).one("role", "alert")

    assert not Amendment.objects.exists()


def test_a_pad_round_has_the_same_pages(client, lesson, ana, cleo):
    entry = pad_round(lesson.session, ana, right=1)

    post(client, "move_entry", entry, named=ana.pk, really=cleo.pk, extent="piece", seen=0)
    assert read(client.get(url("void_entry", entry))).texts("data-affected") == ["Cleo Park"]
    page = post(client, "void_entry", entry)

    voided, moved = page.texts("data-amendment")
    assert voided.startswith("Voided for Cleo Park The score pad round begun at 09:30")
    assert moved.startswith("Moved from Ana Ruiz to Cleo Park The score pad round")
    assert page.texts("data-absent") == ["Cleo Park Not here yet"]


@pytest.mark.parametrize("who", ["colleague", "outsider", "ana", None])
def test_only_the_classs_staff_may_replay_or_amend(
    request, client, lesson, teacher, ana, cleo, who
):
    entry = pad_round(lesson.session, ana, right=1)
    made = amendments.void(lesson.session.pk, entry, teacher, MORNING + timedelta(hours=1))
    client.logout()
    if who:
        client.force_login(request.getfixturevalue(who))
        signed_in = client.session
        idle.note_activity(signed_in)
        signed_in.save()
    data = {"named": ana.pk, "really": cleo.pk, "extent": "all", "seen": 0}
    pages = [url(f"{name}_round", lesson.first) for name in ("void", "move")]
    pages += [url("void_entry", entry), url("move_entry", entry), url("move", lesson.session)]

    responses = [client.get(page) for page in [*pages, url("replay", lesson.first)]]
    responses += [client.post(page, data) for page in [*pages, url("undo", made)]]

    assert {response.status_code for response in responses} == {404 if who else 302}
    assert list(Amendment.objects.values_list("pk", "undone_at")) == [(made.pk, None)]


def test_a_huge_id_is_not_found(client, lesson):
    for name in ("void_round", "move_round", "void_entry", "move_entry", "move", "undo"):
        assert client.post(url(name, 10**30)).status_code == 404
    assert client.get(url("replay", 10**30)).status_code == 404
