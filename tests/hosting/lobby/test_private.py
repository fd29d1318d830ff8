"""Accuracy, levels and keep-apart pairs: used, explained, and kept from the class."""

from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.assignments.models import KeepApart
from classroom.hosting.lobby.room import Room
from classroom.play.models import Attempt
from tests import factories
from tests.hosting.lobby.tables import number_of, seats
from tests.reports.pages import read


def answer(student, school_class, right, tried, **changes):
    fields = {"school_class": school_class, "first_try": True, "made_at": timezone.now()} | changes
    Attempt.objects.bulk_create(
        Attempt(student=student, sum="1 + 1", said=2, correct=n < right, took_ms=1, **fields)
        for n in range(tried)
    )


def test_like_and_mixed_tables_follow_accuracy(open_lobby, school_class, children):
    for name, right in zip(children, [9, 1, 8, 2, 7, 3, 6, 4], strict=True):
        answer(children[name], school_class, right, 10)
    lobby = open_lobby("like", table_size=2)
    lobby.come(*children)
    for grouping, tables in {
        "like": ["Ana Cai", "Eve Gus", "Hal Fay", "Dev Ben"],
        "mixed": ["Ana Ben", "Cai Dev", "Eve Fay", "Gus Hal"],
    }.items():
        lobby.press("lobby_grouping", grouping=grouping)
        assert {frozenset(t) for t in lobby.shown().values()} == {
            frozenset(seats(table)) for table in tables
        }
        for table in lobby.look().all("data-table"):
            assert table.texts("href") == sorted(table.texts("href"))


def test_accuracy_is_from_enough_recent_first_tries_in_this_class(
    open_lobby, school, school_class, children
):
    lobby = open_lobby("like")
    ana, now = children["Ana"], timezone.now()
    answer(ana, school_class, 8, 10)
    answer(ana, school_class, 0, 5, first_try=False)
    answer(ana, school_class, 0, 5, in_team=True)
    answer(ana, school_class, 0, 5, made_at=now - timedelta(weeks=9))
    answer(ana, school_class, 0, 5, assignment=lobby.assignment)
    answer(ana, factories.make_class(school, name="Foxes"), 0, 5)
    answer(children["Ben"], school_class, 9, 9)
    assert Room(lobby.assignment, now).accuracy == {ana.pk: 0.8}

    lobby.come("Ana", "Ben")
    page = lobby.look()
    assert page.one("id", "by-chance").text.startswith("1 child has too few recent answers")
    assert page.one("id", "private").one("data-little-known").text.endswith(": Ben")


def test_children_sit_by_level_and_one_alone_is_explained(open_lobby, children):
    lobby = open_lobby(level=2, own={"Ana": {"level": 1}, "Cai": {"level": 1}, "Eve": {"level": 3}})
    lobby.come("Ana", "Ben", "Cai", "Dev", "Eve")
    assert lobby.shown() == {1: seats("Ana Cai"), 2: seats("Ben Dev"), 3: seats("Eve")}
    assert lobby.notes() == ["No other table has Level 3, so Eve will play bots at table 3."]
    page = lobby.look()
    assert "open" not in page.one("id", "private").attributes
    assert "Level" not in page.one("id", "tables").text + page.one("id", "start-bar").text
    assert page.one("id", "to-notes").text == "1 thing to check"


def test_a_table_by_hand_plays_the_gentlest_as_it_said(open_lobby):
    lobby = open_lobby("by_hand", level=2, own={"Ana": {"level": 1}})
    lobby.move("Ana", 1)
    lobby.move("Ben", 1)
    lobby.come("Ben")
    assert lobby.notes() == [
        "Ana has Level 1, but isn’t in. If you start now, table 1 plays Level 2, "
        "even after they come."
    ]
    lobby.come("Ana")
    assert lobby.notes() == [
        "Ben has Level 2, but table 1 will play Level 1, the gentlest of its children’s."
    ]
    lobby.press("lobby_start")
    assert lobby.assignment.tables.get().options["level"] == 1


def test_a_shared_device_plays_the_gentler_deck(open_lobby):
    lobby = open_lobby(game="snap", deck="tens", own={"Ana": {"deck": "within-10"}})
    lobby.come(["Ben", "Ana"])
    assert lobby.notes() == [
        "Ben has Tens, but shares a device, so will play the gentler Within 10 at table 1."
    ]


def test_a_pair_is_remembered_and_its_removal_can_be_undone(open_lobby, children):
    first = open_lobby()
    first.keep_apart("Ben", "Ana")
    first.keep_apart("Ana", "Ben")
    lobby = open_lobby()
    lobby.come("Ana", "Ben", "Cai", "Dev")
    shown = lobby.shown()
    assert number_of(shown, "Ana") != number_of(shown, "Ben")

    pair = lobby.look().one("name", "pair").attributes["value"]
    reply = lobby.client.post(lobby.url("lobby_stop_keeping_apart"), {"pair": pair}, follow=True)
    assert "Ana & Ben may sit together again." in read(reply).one("id", "private").text
    assert lobby.shown() == {1: seats("Ana Ben Cai Dev")}
    undo = {name: read(reply).all("name", name)[0].attributes["value"] for name in ("one", "other")}
    lobby.press("lobby", **undo)
    assert lobby.shown() == shown


def test_pairs_that_are_not_parted_are_explained(open_lobby):
    lobby = open_lobby()
    lobby.keep_apart("Ana", "Ben")
    lobby.keep_apart("Cai", "Dev")
    lobby.come(["Ana", "Ben"], "Cai", "Dev")
    shown = lobby.shown()
    table = number_of(shown, "Ana")
    (alone,) = (name for name in ("Cai", "Dev") if number_of(shown, name) != table)
    assert lobby.notes() == [
        f"Ana & Ben are to be kept apart, but share a device at table {table}. "
        "Give one of them another device.",
        f"To keep a pair apart, table {3 - table} has only {alone} and bots.",
    ]
    lobby.move(alone, table)
    assert f"Cai & Dev are to be kept apart, but are both placed at table {table}." in lobby.notes()


@pytest.mark.parametrize(
    ("other", "error"),
    [
        ("", "Choose a child."),
        ("Ana", "Choose two different children."),
        ("stranger", "That child isn’t in this class."),
        ("9" * 30, "That child isn’t in this class."),
    ],
)
def test_a_bad_pair_is_explained_beside_its_field(open_lobby, school, children, other, error):
    stranger = factories.make_student(factories.make_class(school, name="Foxes"), "Zoe")
    ids = {"Ana": children["Ana"].pk, "stranger": stranger.pk}
    lobby = open_lobby()
    page = read(lobby.client.post(lobby.url(), {"one": ids["Ana"], "other": ids.get(other, other)}))
    assert page.one("id", "id_other_error").text == error
    assert page.one("id", "id_one").one("selected").text == "Ana"
    assert "open" in page.one("id", "private").attributes
    assert not KeepApart.objects.exists()


def test_another_classs_pair_is_out_of_reach(open_lobby, school, children):
    foxes = factories.make_class(school, name="Foxes")
    pair = foxes.kept_apart.create(first=children["Ana"], second=children["Ben"])
    lobby = open_lobby()
    for value in (f"{pair.first_id}-{pair.second_id}", "9" * 30, "1", ""):
        lobby.press("lobby_stop_keeping_apart", pair=value)
    assert KeepApart.objects.get() == pair
    assert lobby.look().all("data-pair") == []


def test_a_substitute_gets_no_history_and_pairs_are_still_honoured(open_lobby, teacher, children):
    teachers = open_lobby("like")
    teachers.keep_apart("Ana", "Ben")
    teachers.keep_apart("Cai", "Dev")
    teachers.come("Ana", "Ben", ["Cai", "Dev"], "Eve")
    lobby = teachers.for_a_substitute(teacher)
    for word in ("accuracy", "apart", "recent answers"):
        assert word in teachers.client.get(lobby.url()).text
        assert word not in lobby.client.get(f"{lobby.url()}?pairs").text

    assert lobby.press("lobby_grouping", grouping="mixed") == "Choose one of the groupings shown."
    ids = [children[name].pk for name in ("Ana", "Ben", "Eve")]
    assert lobby.client.post(lobby.url(), {"one": ids[0], "other": ids[2]}).status_code == 404
    removal = {"pair": f"{ids[0]}-{ids[1]}"}
    assert lobby.client.post(lobby.url("lobby_stop_keeping_apart"), removal).status_code == 404
    assert KeepApart.objects.count() == 2

    shown = lobby.shown()
    assert lobby.move("Ana", number_of(shown, "Ben")).startswith("They can’t sit there.")
    assert lobby.press("lobby_start") == ""
    assert lobby.seated() == shown
