import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from threading import Barrier
from uuid import uuid4

import pytest
from django.db import connection
from django.urls import reverse

from classroom.assignments.actions import create_assignment
from classroom.assignments.describe import summary
from classroom.assignments.models import Assignment
from classroom.assignments.presets import PRESETS
from games import catalog
from tests.assignments.forms import as_sent, become, filled, send, unfolded
from tests.reports.pages import read

SNAP = {"preset": "snap-6", "filled_from": "snap-6"}


def test_the_untouched_form_opens_a_gentle_game_in_the_lobby(client, address, teacher):
    assert unfolded(read(client.get(address))) == []

    response = send(client, address)

    session = Assignment.objects.get()
    assert response.url == reverse("hosting:board", args=[session.pk])
    assert (session.created_by, session.way, session.grouping) == (teacher, "together", "random")
    assert (session.in_lobby, session.whole_class, session.due_at) == (True, True, None)
    assert summary(session) == "Level 1 · 8 rounds · no negatives · no neighbour check"


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_choosing_a_preset_is_enough(client, address, preset):
    send(client, address, preset=preset.name)

    session = Assignment.objects.get()
    assert (session.preset, session.game) == (preset.name, preset.game)
    assert session.options == asdict(catalog.find(preset.game).options(preset.options))
    for name in ("rounds", "table_size", "bot_strength"):
        assert getattr(session, name) == getattr(preset, name)


@pytest.mark.parametrize("game", ["arithmetic", "snap"])
def test_each_game_has_a_preset_for_every_age_and_is_gentle_up_to_eight(game):
    gentle = {
        "arithmetic": {"no_negatives": True, "neighbour_check": False, "turn_seconds": 0},
        "snap": {"simplified": True, "check_at_once": True, "play_on": True, "round_seconds": 0},
    }[game]
    ages = set()
    for preset in (each for each in PRESETS.values() if each.game == game):
        ages |= set(range(preset.ages[0], preset.ages[1] + 1))
        if preset.ages[0] <= 8:
            assert gentle.items() <= asdict(catalog.find(game).options(preset.options)).items()
    assert ages == set(range(6, 12))


def test_with_no_script_a_changed_option_outlasts_the_choice_of_preset(client, address):
    send(client, address, preset="arithmetic-10", rounds="3", every_step=None)

    session = Assignment.objects.get()
    assert (summary(session), session.preset) == ("Level 3 · 3 rounds · score only", "")


def test_with_no_script_a_presets_options_can_be_seen_and_then_changed(client, address):
    page = read(send(client, address, preset="arithmetic-9", refill=""))

    shown = as_sent(page)
    assert (shown["level"], "no_negatives" in shown, unfolded(page)) == ("2", False, ["options"])
    assert (page.all("role", "alert"), Assignment.objects.count()) == ([], 0)

    client.post(address, shown | {"level": "1"})
    assert summary(Assignment.objects.get()) == "Level 1 · 8 rounds · no neighbour check"


def test_the_script_is_given_a_value_for_each_of_a_presets_fields(client, address):
    page = read(client.get(address))

    prefills = json.loads(page.one("id", "prefills").text)

    assert list(prefills) == list(PRESETS)
    assert {name for values in prefills.values() for name in values} <= set(page.values("name"))


@pytest.mark.parametrize(
    ("changes", "options"),
    [
        (
            {"level": "3", "every_step": None, "neighbour_check": "on", "no_negatives": None}
            | {"laps_before_knock": "9", "seconds_a_turn": "5"},
            {"level": 3, "every_step": False, "neighbour_check": True, "no_negatives": False}
            | {"laps_before_knock": 9, "turn_seconds": 5},
        ),
        (
            # The hidden game's mistakes are no obstacle, nor are another way's.
            SNAP
            | {"variant": "race", "check_at_once": None, "play_on": None, "table_size": "6"}
            | {"seconds_a_turn": "1", "due_0": "never"},
            {"simplified": False, "deck": "within-10", "check_at_once": False}
            | {"addition_only": False, "round_seconds": 0, "play_on": False}
            | {"friendly_deal": False},
        ),
        (
            SNAP | {"deck": "tens", "addition_only": "on", "minutes_a_round": "60"},
            {"simplified": True, "deck": "tens", "check_at_once": True}
            | {"addition_only": True, "round_seconds": 3600, "play_on": True}
            | {"friendly_deal": True},
        ),
    ],
)
def test_every_option_reaches_the_session(client, address, changes, options):
    send(client, address, **changes)

    assert Assignment.objects.get().options == options


@pytest.mark.parametrize(
    ("changes", "field", "fold", "explanation"),
    [
        ({"table_size": "6"}, "table_size", "seating", "ArithmeTic is for 2 to 5 players."),
        (SNAP | {"variant": "race"}, "play_on", "options", "Choose Simplified, or turn this off."),
        ({"play_as": "teams", "team_size": "4", "rounds": ""}, "rounds", "options", "required"),
        ({"rounds": "0"}, "rounds", "options", "greater than or equal to 1"),
        ({"rounds": "21"}, "rounds", "options", "less than or equal to 20"),
        ({"rounds": "<b>"}, "rounds", "options", "Enter a whole number"),
        ({"laps_before_knock": "10"}, "laps_before_knock", "options", "less than or equal to 9"),
        ({"seconds_a_turn": "4"}, "seconds_a_turn", "options", "greater than or equal to 5"),
        (SNAP | {"minutes_a_round": "61"}, "minutes_a_round", "options", "or equal to 60"),
        ({"audience": "chosen"}, "chosen", "children", "Tick at least one child"),
    ],
)
def test_a_mistake_is_unfolded_and_explained_and_what_was_typed_is_kept(
    client, address, ana, changes, field, fold, explanation
):
    sent = filled(client, address, level="2", deck="tens", bot_strength="sharp", **changes)

    page = read(client.post(address, sent))

    assert explanation in page.one("data-fold", fold).one("id", f"id_{field}_error").text
    assert (unfolded(page), as_sent(page)) == ([fold], sent)
    assert not Assignment.objects.exists()


@pytest.mark.parametrize(
    "field",
    [
        *("preset", "way", "form_key", "classes", "grouping", "play_as", "team_size", "level"),
        *("rounds", "table_size", "bot_strength", "audience"),
    ],
)
@pytest.mark.parametrize("value", ["9" * 5000, "-1", "\x00"], ids=["huge", "negative", "null"])
def test_a_mangled_field_opens_nothing(client, address, field, value):
    assert "isn’t open yet" in read(send(client, address, **{field: value})).text
    assert not Assignment.objects.exists()


def test_an_empty_form_opens_nothing(client, address):
    assert "isn’t open yet" in read(client.post(address)).text
    assert not Assignment.objects.exists()


@pytest.mark.parametrize(
    ("changes", "stored"),
    [
        ({"play_as": "partners"}, {"play_as": "partners"}),
        ({"play_as": "teams", "team_size": "3"}, {"in_teams": True, "team_size": 3}),
        ({"grouping": "arrival"}, {"in_lobby": False}),
        ({"score_pad": "on"}, {"way": "together", "offers_score_pad": True}),
        (
            {"way": "cards", "play_as": "teams"},
            {"offers_score_pad": True, "in_teams": False, "in_lobby": False, "due_at": None},
        ),
        (
            {"way": "own", "play_as": "teams", "table_size": "5"},
            {"way": "own", "in_teams": False, "in_lobby": False, "table_size": 2},
        ),
        ({"way": "own", "bots": "4"}, {"table_size": 5}),
    ],
)
def test_each_way_takes_only_the_settings_that_suit_it(client, address, changes, stored):
    send(client, address, **changes)

    session = Assignment.objects.get()
    assert {name: getattr(session, name) for name in stored} == stored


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
    become(client, request.getfixturevalue(who))

    assert client.get(reverse("assignments:list", args=[school_class.pk])).status_code == 404
    assert client.get(address).status_code == 404
    assert client.post(address, sent).status_code == 404
    assert not Assignment.objects.exists()
