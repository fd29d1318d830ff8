import pytest
import segno
from django.test import Client

from classroom.play import controls, flow, referee
from classroom.play.models import Score
from tests.reports.pages import read


def end_with(room, points):
    """Give each seat of the first table these points, and end the session."""
    room.answer(room.children[0], "✓✗✓")
    for seat, made in zip(room.round().seats.order_by("number"), points, strict=True):
        Score.objects.create(seat=seat, points=made, total=made, won=made == max(points))
    flow.end_session(room.session.pk, room.now)
    return room.page("projector")


def test_the_lobby_shows_the_way_in_and_who_is_in(room, ana, ben):
    room.open(ben, ana, grouping="random")

    page = room.page("projector")

    assert page.one("class", "class-code").text == room.school_class.code
    assert page.one("data-address").text == "testserver/join"
    assert page.texts("data-in") == ["Ana R.", "Ben O."]
    assert "Here: 2 of 6" in page.text
    assert "Cleo" not in page.text


def test_the_qr_code_opens_the_join_page_with_the_code_filled_in(room, settings):
    settings.PUBLIC_URL = "https://maths.example"
    room.open()
    code = room.school_class.code
    wanted = segno.make_qr(f"https://maths.example/join/code/?code={code}", error="m")

    page = room.page("projector")

    assert f'd="{page.values("d")[-1]}"' in wanted.svg_inline(border=4)
    assert page.one("data-address").text == "maths.example/join"
    joining = read(Client().get("/join/code/", {"code": code}))
    assert joining.one("name", "code").attributes["value"] == code


def test_an_address_that_no_other_device_can_reach_is_pointed_out(room, settings):
    room.open()
    assert "only on this computer" not in room.page("projector").text

    settings.PUBLIC_URL = "http://localhost:8000"
    assert "only on this computer" in room.page("projector").text


def test_play_shows_tables_and_effort_but_no_child_level_or_staff_page(room, ana):
    room.open(*room.children[:4], level=2, own_options={ana: {"level": 2}})
    room.answer(ana, "✗✗✓")
    room.answer(ana, "✓", first_try=False)
    referee.direct(room.round(2).pk, "end_now", room.now)

    page = room.page("projector")

    assert page.one("id", "scene-tables").text == "3 sums so far Table 1 Round 1 Table 2 Round 1"
    assert [each.attributes["value"] for each in page.all("max", "3")] == ["0", "1"]
    assert not any(word in page.text for word in ("Ana", "Level", "Tess"))
    assert [each.attributes["href"] for each in page.all("href") if each.tag == "a"] == ["/"]


def test_a_pause_fills_the_screen(room, ana, ben):
    room.open(ana, ben)
    controls.pause(room.session.pk, room.now)

    assert room.page("projector").one("id", "scene-paused").text.startswith("Paused")


def test_homework_shows_only_the_whole_class(room, ana):
    room.open(ana, way="own")
    room.answer(ana, "✓✓")

    scene = room.page("projector").one("id", "scene-effort")

    assert scene.text == "ArithmeTic 2 sums so far Started: 1 of 6"


@pytest.mark.parametrize(
    ("children", "points", "named"),
    [
        (3, [1, 9, 5], ["Ben O."]),
        (4, [9, 9, 5, 1], ["Ana R.", "Ben O."]),
        (3, [9, 9, 5], []),
        (2, [9, 5], []),
        (2, [9, 5, 1, 1], []),
        (1, [9, 5, 1], []),
        (3, [1, 2, 3, 9], []),
    ],
    ids=["three", "a tie", "one left over", "two", "two and bots", "solo", "a bot wins"],
)
def test_winners_are_named_only_where_that_shows_no_last_place(room, children, points, named):
    room.open(*room.children[:children], table_size=len(points))

    page = end_with(room, points)

    assert page.texts("data-winner") == named
    assert page.one("data-effort").text == "You did 3 sums together"
    assert "Cleo" not in page.text


def test_a_team_is_one_place_and_wins_together(room):
    room.open(*room.children[:4], play_as="teams")
    assert end_with(room, [9, 5]).texts("data-winner") == []

    room.open(*room.children, play_as="teams", table_size=3)
    assert end_with(room, [9, 5, 1]).texts("data-winner") == ["Ana R.", "Ben O."]


def test_the_celebration_begins_when_the_last_table_finishes(room, ana):
    session = room.open(*room.children[:4])
    room.answer(ana, "✓")
    first, second = session.tables.order_by("number")

    flow.finish(first, room.now)
    assert room.page("projector").one("data-table", "1").text == "Table 1 Finished"

    flow.finish(second, room.now)
    assert "Well done, Owls!" in room.page("projector").text


def test_nothing_played_is_not_celebrated(room):
    flow.end_session(room.open().pk, room.now)

    assert room.page("projector").one("id", "live").text == "This session has ended."
