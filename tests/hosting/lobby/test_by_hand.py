import pytest

from tests import factories
from tests.hosting.lobby.tables import number_of, seats, without


def test_moving_one_child_leaves_the_rest_as_shown(open_lobby, children):
    lobby = open_lobby(table_size=3)
    lobby.come("Ana", "Ben", "Cai", "Dev", "Eve", "Fay")
    before = lobby.shown()
    lobby.come("Gus")  # who would have opened a third table
    other = 3 - number_of(before, "Ana")
    lobby.press("lobby_place", children["Ana"].pk, to=other)
    after = lobby.shown()
    assert lobby.assignment.grouping == "by_hand"
    assert number_of(after, "Ana") == other
    assert without(without(after, "Gus"), "Ana") == without(before, "Ana")


def test_a_double_tap_on_a_new_table_makes_one(open_lobby, children):
    lobby = open_lobby()
    lobby.come("Ana", ["Ben", "Cai"], "Dev")
    lobby.look()
    for _ in range(2):
        assert lobby.press("lobby_place", children["Cai"].pk, to=2) == ""
    assert lobby.shown() == {1: seats("Ana Dev"), 2: seats("Ben+Cai")}


def test_two_teachers_moves_both_count(open_lobby, administrator, children):
    lobby = open_lobby("by_hand")
    lobby.look()
    lobby.used_by(administrator).move("Ana", 1)
    lobby.press("lobby_place", children["Ben"].pk, to=1)
    assert lobby.shown() == {1: seats("Ana Ben")}


def test_places_made_the_night_before_seat_the_prompt_and_the_late(open_lobby, children):
    lobby = open_lobby("by_hand")
    for name, table in {"Ana": 1, "Ben": 1, "Cai": 2, "Dev": 2, "Eve": 2, "Fay": 3}.items():
        lobby.move(name, table)
    lobby.come("Ana", "Ben", "Cai", "Dev", "Hal")
    lobby.look()
    lobby.press("lobby_start")
    assert lobby.seated() == {1: seats("Ana Ben Hal"), 2: seats("Cai Dev")}
    lobby.come("Eve")
    assert lobby.assignment.arrivals.get(student=children["Eve"]).table.number == 2


def test_everyone_can_be_given_a_place_and_one_taken_away(open_lobby):
    lobby = open_lobby("by_hand")
    lobby.keep_apart("Ana", "Ben")
    lobby.move("Ana", 2)
    assert lobby.look().one("id", "not-in").texts("href")[:2] == ["Ana Table 2", "Ben"]
    lobby.press("lobby_place_everyone")
    shown = lobby.shown()
    assert [len(table) for table in shown.values()] == [4, 4]
    assert (number_of(shown, "Ana"), number_of(shown, "Ben")) == (2, 1)
    lobby.move("Hal", "none")
    assert lobby.shown() == without(shown, "Hal")


def test_trying_another_grouping_keeps_the_arrangement_until_the_start(open_lobby, children):
    lobby = open_lobby()
    lobby.come("Ana", "Ben", "Cai")
    lobby.move("Ana", 2)
    lobby.move("Hal", 1)
    arranged = lobby.shown()
    lobby.press("lobby_grouping", grouping="random")
    assert lobby.shown() == {1: seats("Ana Ben Cai")}
    warning = "replaces the tables that you arranged"
    assert warning in lobby.client.get(lobby.url("lobby_place", children["Ben"].pk)).text
    lobby.press("lobby_grouping", grouping="by_hand")
    assert lobby.shown() == arranged

    lobby.press("lobby_grouping", grouping="random")
    lobby.look()
    lobby.press("lobby_start")
    lobby.come("Hal")
    assert lobby.assignment.arrivals.get(student=children["Hal"]).table.number == 2


def test_by_hand_begins_from_the_tables_shown(open_lobby, children):
    lobby = open_lobby("mixed")
    lobby.come(*children)
    shown = lobby.shown()
    lobby.press("lobby_grouping", grouping="by_hand")
    assert (lobby.assignment.grouping, lobby.shown()) == ("by_hand", shown)


def test_teams_by_hand_with_a_late_teammate(open_lobby, children):
    lobby = open_lobby("by_hand", play_as="teams")
    lobby.move("Ana", 1)
    lobby.move("Ben", 1)
    lobby.move("Cai", 1, "Ana")
    lobby.move("Dev", 1, "Ben")
    assert lobby.move("Eve", 2, "Ben") == "That team has changed. Choose again."
    assert "Join this team" in lobby.client.get(lobby.url("lobby_place", children["Ana"].pk)).text
    lobby.come("Ana", "Ben", "Cai")
    lobby.look()
    lobby.press("lobby_start")
    lobby.come("Dev")
    assert lobby.seated() == {1: seats("Ana+Cai Ben+Dev")}


def test_an_over_full_table_blocks_the_start_only_once_they_are_in(open_lobby, children):
    lobby = open_lobby("by_hand")
    six = list(children)[:6]
    for name in six:
        lobby.move(name, 1)
    lobby.come(*six[:5])
    assert lobby.look().one("data-warning").text.startswith("Too full if everyone comes.")
    lobby.come(six[5])
    assert lobby.press("lobby_start") == "Table 1 is too full. This game has 5 seats at most."
    assert lobby.look().one("data-warning").text.startswith("Too full to start.")
    lobby.move("Ana", 2)
    lobby.look()
    assert lobby.press("lobby_start") == ""


def test_a_shared_device_overrules_places_and_says_so(open_lobby):
    lobby = open_lobby("by_hand")
    lobby.move("Ana", 1)
    lobby.move("Ben", 2)
    lobby.come(["Ana", "Ben"])
    assert lobby.shown() == {1: seats("Ana+Ben")}
    assert lobby.look().texts("data-warning") == [
        "Ana & Ben were placed at different tables, but share a device."
    ]


@pytest.mark.parametrize("to", ["", "0", "-1", "two", "999", "9" * 30, "1-", "1-5", "1\0", "٣"])
def test_a_bad_destination_moves_nobody(open_lobby, to):
    lobby = open_lobby()
    assert lobby.move("Ana", to) != ""
    assert not lobby.assignment.placements.exists()


def test_only_the_sessions_children_can_be_placed(open_lobby, school, children):
    stranger = factories.make_student(factories.make_class(school, name="Foxes"), "Zoe")
    lobby = open_lobby(chosen=[children["Ana"]])
    for pk in (stranger.pk, children["Ben"].pk, 10**30):
        assert lobby.client.get(lobby.url("lobby_place", pk)).status_code == 404
        assert lobby.press("lobby_place", pk, to=1) == "That child isn’t in this session."
