from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection
from django.urls import reverse

from classroom.assignments.actions import create_assignment
from classroom.assignments.models import Assignment
from classroom.people import idle
from tests.reports.pages import read


@pytest.fixture
def address(client, teacher, school_class):
    client.force_login(teacher)
    return reverse("assignments:new", args=[school_class.pk])


def as_sent(page):
    """What a browser would send for the form as it stands."""
    sent = {}
    for field in page.one("class", "stack new-session").all("name"):
        name, kind = field.attributes["name"], field.attributes.get("type")
        if field.tag == "select":
            sent[name] = field.one("selected").attributes["value"]
        elif kind not in ("radio", "checkbox"):
            sent[name] = field.attributes.get("value", "")
        elif "checked" in field.attributes:
            sent[name] = field.attributes.get("value", "on")
    del sent["csrfmiddlewaretoken"]
    return sent


def filled(client, address, **changes):
    """The form, with `None` for a box that is unticked."""
    sent = as_sent(read(client.get(address))) | changes
    return {name: value for name, value in sent.items() if value is not None}


def test_the_untouched_form_opens_five_rounds_by_the_printed_rules(client, address, teacher):
    response = client.post(address, filled(client, address))

    session = Assignment.objects.get()
    assert response.url == reverse("hosting:board", args=[session.pk])
    assert (session.game, session.rounds, session.table_size) == ("arithmetic", 5, 4)
    assert (session.created_by, session.bot_strength) == (teacher, "gentle")
    assert session.options == {
        "level": 1,
        "every_step": True,
        "neighbour_check": True,
        "no_negatives": False,
        "laps_before_knock": 0,
        "turn_seconds": 0,
    }


@pytest.mark.parametrize(
    ("changes", "options"),
    [
        (
            {"level": "3", "every_step": None, "neighbour_check": None, "no_negatives": "on"}
            | {"laps_before_knock": "9", "seconds_a_turn": "5"},
            {"level": 3, "every_step": False, "neighbour_check": False, "no_negatives": True}
            | {"laps_before_knock": 9, "turn_seconds": 5},
        ),
        (
            # The hidden game's mistakes are no obstacle.
            {"game": "snap", "table_size": "6", "seconds_a_turn": "1"},
            {"simplified": False, "deck": "within-20", "check_at_once": False}
            | {"addition_only": False, "round_seconds": 0, "play_on": False},
        ),
        (
            {"game": "snap", "variant": "simplified", "deck": "tens", "check_at_once": "on"}
            | {"addition_only": "on", "minutes_a_round": "60", "play_on": "on"},
            {"simplified": True, "deck": "tens", "check_at_once": True}
            | {"addition_only": True, "round_seconds": 3600, "play_on": True},
        ),
    ],
)
def test_every_option_reaches_the_session(client, address, changes, options):
    client.post(address, filled(client, address, **changes))

    assert Assignment.objects.get().options == options


@pytest.mark.parametrize(
    ("changes", "field", "explanation"),
    [
        ({"table_size": "6"}, "table_size", "ArithmeTic is for 2 to 5 players."),
        ({"game": "snap", "play_on": "on"}, "play_on", "Choose Simplified, or turn this off."),
        ({"play_as": "teams", "team_size": "4", "rounds": ""}, "rounds", "required"),
        ({"rounds": "0"}, "rounds", "greater than or equal to 1"),
        ({"rounds": "21"}, "rounds", "less than or equal to 20"),
        ({"rounds": "<b>"}, "rounds", "Enter a whole number"),
        ({"laps_before_knock": "10"}, "laps_before_knock", "less than or equal to 9"),
        ({"seconds_a_turn": "4"}, "seconds_a_turn", "greater than or equal to 5"),
        ({"game": "snap", "minutes_a_round": "61"}, "minutes_a_round", "or equal to 60"),
    ],
)
def test_a_mistake_is_explained_and_what_was_typed_is_kept(
    client, address, changes, field, explanation
):
    sent = filled(client, address, level="2", deck="tens", bot_strength="sharp", **changes)

    page = read(client.post(address, sent))

    assert explanation in page.one("id", f"id_{field}_error").text
    assert as_sent(page) == sent
    assert not Assignment.objects.exists()


@pytest.mark.parametrize("sent", [{}, {"game": "chess", "table_size": "4"}, {"form_key": "x"}])
def test_a_mangled_form_opens_nothing(client, address, sent):
    assert "isn’t open yet" in read(client.post(address, sent)).text
    assert not Assignment.objects.exists()


@pytest.mark.parametrize(
    ("changes", "summary"),
    [
        ({}, "Level 1 · 5 rounds"),
        ({"play_as": "partners", "team_size": "4"}, "Level 1 · 5 rounds · as partners"),
        ({"play_as": "teams", "team_size": "3"}, "Level 1 · 5 rounds · in teams of 3"),
    ],
)
def test_how_children_play_reaches_the_live_page(client, address, changes, summary):
    page = read(client.post(address, filled(client, address, **changes), follow=True))

    assert f"{summary} Session report" in page.text


@pytest.mark.parametrize("changes", [{"play_as": "trios"}, {"play_as": "teams", "team_size": "5"}])
def test_an_unknown_way_to_share_opens_nothing(client, address, changes):
    assert "valid choice" in read(client.post(address, filled(client, address, **changes))).text
    assert not Assignment.objects.exists()


def test_a_double_click_opens_one_session_and_a_fresh_form_another(client, address):
    sent = filled(client, address)

    assert client.post(address, sent).url == client.post(address, sent).url
    assert Assignment.objects.count() == 1

    client.post(address, filled(client, address))
    assert Assignment.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_simultaneous_clicks_open_one_session(school_class, teacher):
    key, together = uuid4(), Barrier(4)

    def click(_):
        together.wait()
        try:
            return create_assignment(
                school_class, teacher, game="snap", options={}, rounds=1, form_key=key
            ).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(click, range(4))) == {Assignment.objects.get().pk}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"game": "chess"}, "chess"),
        ({"options": {"level": 4}}, "level"),
        ({"options": {"deck": "tens"}}, "deck"),
        ({"game": "snap", "options": {"play_on": True}}, "play_on"),
        ({"rounds": 21}, "rounds"),
        ({"table_size": 6}, "table_size"),
        ({"bot_strength": "fierce"}, "fierce"),
    ],
)
def test_the_action_refuses_what_the_rules_forbid(school_class, teacher, changes, complaint):
    chosen = {"game": "arithmetic", "options": {}, "rounds": 5} | changes

    with pytest.raises(ValueError, match=complaint):
        create_assignment(school_class, teacher, **chosen)


@pytest.mark.parametrize("who", ["colleague", "outsider", "ana"])
def test_only_the_classs_own_staff_see_or_open_sessions(
    request, client, address, school_class, who
):
    sent = filled(client, address)
    client.force_login(request.getfixturevalue(who))
    signed_in = client.session
    idle.note_activity(signed_in)
    signed_in.save()

    assert client.get(reverse("assignments:list", args=[school_class.pk])).status_code == 404
    assert client.get(address).status_code == 404
    assert client.post(address, sent).status_code == 404
    assert not Assignment.objects.exists()
