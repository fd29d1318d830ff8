"""The board's buttons."""

import pytest
from django.test import Client
from django.urls import reverse

from classroom.play import flow, referee
from games.arithmetic import hands
from games.engine import Move
from tests.hosting.lessons import FROM_SCRIPT, button, buttons
from tests.reports.pages import read

HUGE = 10**30


def row(room, name):
    return room.page().one("data-child", name)


def phase(room):
    return room.round().load()[1].phase


def move(room, child, **chosen):
    return read(room.client.post(room.url("move", child), chosen, follow=True))


@pytest.mark.parametrize("who", ["colleague", "outsider", "ana", None])
def test_only_the_classs_staff_run_a_session(request, room, ana, ben, who):
    room.open(ana, ben)
    room.client.logout()
    if who:
        room.client.force_login(request.getfixturevalue(who))
    pressed = [
        *map(room.url, ["pause", "resume", "wind_up", "play_on", "end"]),
        room.url("start_table", room.round().table),
        *(room.url(name, ben) for name in ("away", "back", "seat", "solo", "move")),
        room.url("move_on", room.round()),
        room.url("substitute"),
    ]
    opened = [*map(room.url, ["board", "projector", "substitute"]), room.url("move", ben)]

    responses = [*map(room.client.post, pressed), *map(room.client.get, opened)]

    assert {each.status_code for each in responses} == {404 if who else 302}
    assert who or all(each.url.startswith("/login/") for each in responses)


def test_a_link_alone_presses_nothing(room, ana, ben):
    room.open(ana, ben)
    addresses = [room.url("pause"), room.url("end"), room.url("move_on", room.round())]

    assert {room.client.get(address).status_code for address in addresses} == {405}


@pytest.mark.parametrize(
    ("words", "again", "undo", "field"),
    [
        ("Pause", "The session is already paused.", "Resume", "paused_at"),
        (
            "Make this round the last",
            "This round is already the last.",
            "Undo the last-round call",
            "winding_up",
        ),
    ],
)
def test_a_control_works_once_and_can_be_undone(room, ana, ben, words, again, undo, field):
    session = room.open(ana, ben)
    stale = room.page()

    assert room.press(words, stale).one("class", "answer answer-success")
    assert room.press(words, stale).text == again
    session.refresh_from_db()
    assert getattr(session, field)

    room.press(undo)
    session.refresh_from_db()
    assert not getattr(session, field)


def test_a_plain_form_comes_back_to_the_board_with_the_answer_once(room, ana, ben):
    room.open(ana, ben)

    page = read(room.client.post(room.url("away", ben), follow=True))

    assert page.one("id", "answer").text == "Ben O. is marked away."
    assert page.text.count("is marked away") == 1
    assert room.page().one("id", "answer").text == ""


def test_starting_a_gathering_table(room, ana):
    room.open(ana, start=False)
    stale = room.page()

    assert room.press("Start now, with bots", stale).text == "Table 1 has started."
    assert room.page().one("data-round").text == "Round 1 of 3"
    assert room.press("Start now, with bots", stale).text.startswith("That table is no longer")


def test_starting_a_late_childs_table_gives_them_bots_as_it_says(room, ana, ben):
    room.open(ana)
    room.come(ben)

    assert room.press("Start now, with bots").text == "Table 2 has started."
    assert (room.arrival(ben).table.number, room.round(2).number) == (2, 1)


def test_a_child_with_sums_left_is_not_moved_unawares(room, ana, ben):
    room.open(ana, ben)
    room.end_the_turns()
    for child, player in zip((ana, ben), room.round().load()[1].players, strict=False):
        laid = next(way for way in hands.lay_downs(player.hand, 1))
        cards = {"cards": list(map(str, laid.group)), "call": laid.call.value}
        referee.submit([child], room.round().pk, Move("lay_down", data=cards), room.now)
    assert phase(room) == "working"

    assert "Ana R. has sums still to do" in room.page("move", ana).text
    question = room.press("Play solo")
    assert (room.arrival(ana).table.is_solo, "Ana R." in question.text) == (False, True)
    assert room.press("Skip their sums", question).text == "Ana R. is playing solo at table 2."


def test_children_in_the_tutorial_are_shown_and_paused(room, ana, ben):
    room.open(ana)
    learner = Client()
    learner.force_login(ben)
    learner.post(reverse("play:accept_tutorial", args=[room.session.pk]))
    poll = reverse("play:session_tutorial_poll", args=[room.session.pk])

    assert "Paused" not in learner.get(poll).text
    assert [each.text for each in room.page().all("data-learning")] == ["Ben O."]
    room.press("Pause")
    assert "Paused" in learner.get(poll).text
    assert "Paused" in learner.get(poll.removesuffix("poll/")).text
    room.wait(minutes=1)
    assert room.page().all("data-learning") == []


@pytest.mark.parametrize(
    ("game", "said"),
    [("arithmetic", "has moved on to the next turn."), ("snap", "has a new target.")],
)
def test_moving_on_skips_one_thing_however_often_it_is_pressed(room, ana, ben, game, said):
    room.open(ana, ben, game=game)
    stale = room.page()

    assert room.press("Move on", stale).text == f"Table 1 {said}"
    assert room.press("Move on", stale).text == "That table has already moved on."
    assert room.round().moves.filter(kind="move_on").count() == 1

    assert room.press("Move on").text == f"Table 1 {said}"


def test_moving_on_asks_before_it_skips_sums(room, ana, ben):
    room.open(ana, ben)
    room.end_the_turns()
    assert room.press("Move on").text == "Table 1 has moved on."
    assert phase(room) == "working"
    stale = room.page()

    question = room.press("Move on")

    assert "the sums still to be done by Ana R. & Ben O." in question.text
    assert phase(room) == "working"
    pressed = button(stale, "Move on").attributes
    whole_page = read(room.client.post(pressed["formaction"], {"mark": pressed["value"]}))
    assert whole_page.one("data-question").text == question.text
    assert whole_page.all("name", "csrfmiddlewaretoken")

    assert room.press("Skip their sums", question).text == "Table 1 has moved on."
    assert phase(room) != "working"
    assert room.press("Skip their sums", question).text == "That table has already moved on."
    assert room.press("Move on", stale).text == "That table has already moved on."


def test_moving_on_from_a_result_deals_the_next_round(room, ana, ben):
    room.open(ana, ben)
    referee.direct(room.round().pk, "end_now", room.now)

    room.press("Move on")

    assert room.page().one("data-round").text == "Round 2 of 3"


def test_away_and_back(room, ana, ben):
    room.open(ana, ben, game="snap")
    stale = row(room, "Ben O.")

    assert room.press("Mark away", stale).text == "Ben O. is marked away."
    assert room.press("Mark away", stale).text == "They are already marked away."
    assert room.round().load()[1].players[1].away

    assert room.press("Mark back", row(room, "Ben O.")).text == "Ben O. is back."
    assert not room.round().load()[1].players[1].away


def test_a_late_arrival_is_seated_at_the_next_round(room, ana, ben):
    room.open(ana, ben)
    room.come(room.children[2])
    stale = row(room, "Cleo P.")
    assert "Seat at the next round" not in buttons(row(room, "Ana R."))

    answer = room.press("Seat at the next round", stale)

    assert answer.text == "Cleo P. joins table 1 at its next round."
    assert room.page().values("data-table") == ["1"]
    assert room.note("Cleo P.") == "Joins next round"
    assert room.press("Seat at the next round", stale).text == "They already have a table."


def test_playing_solo(room, ana, ben):
    room.open(ana, ben)
    stale = row(room, "Ben O.")

    assert room.press("Play solo", stale).text == "Ben O. is playing solo at table 2."
    assert room.press("Play solo", stale).text == "They are already playing solo."
    assert room.page().one("data-table", "2").values("data-child") == ["Ben O."]
    assert "Play solo" not in buttons(row(room, "Ben O."))


def test_partners_at_one_device_move_together_and_one_who_is_away_stays_so(room, ana, ben):
    room.open([ana, ben], room.children[2], play_as="partners")
    room.press("Mark away", row(room, "Ana R."))

    answer = room.press("Play solo", row(room, "Ben O."))

    assert answer.text == "Ana R. & Ben O. are playing solo at table 2."
    assert [room.arrival(child).has_left for child in (ana, ben)] == [True, False]


def test_a_teammate_at_their_own_device_moves_alone(room, ana, ben):
    session = room.open(ana, ben, play_as="teams")
    session.arrivals.filter(student=ben).update(sign_in="another")

    assert room.press("Play solo", row(room, "Ben O.")).text == "Ben O. is playing solo at table 2."
    assert room.arrival(ana).table.number == 1


def test_moving_to_another_table(room, ana):
    room.open(*room.children[:4])
    choices = room.page("move", ana)
    assert choices.values("data-table") == ["2"]

    page = move(room, ana, table=button(choices, "Move to table 2").attributes["value"])

    assert page.one("id", "answer").text == "Ana R. joins table 2 at its next round."
    assert page.one("data-table", "2").values("data-child") == ["Cleo P.", "Dev S.", "Ana R."]


def test_an_objection_is_shown_and_must_be_overruled(room, ana):
    cleo = room.children[2]
    room.open(*room.children[:4])
    room.school_class.kept_apart.create(first=ana, second=cleo)
    why, table = "They are kept apart from a child at that table.", room.arrival(cleo).table

    choice = room.page("move", ana).one("data-table", "2")
    assert (choice.texts("data-objection"), buttons(choice)) == ([why], ["Move to table 2 anyway"])

    assert move(room, ana, table=table.pk).texts("role") == [why]
    assert room.arrival(ana).table != table
    move(room, ana, table=table.pk, anyway=choice.one("name", "anyway").attributes["value"])
    assert room.arrival(ana).table == table


def test_what_is_impossible_is_not_offered(room, ana):
    room.open(*room.children[:4], rounds=1)

    choice = room.page("move", ana).one("data-table", "2")

    assert choice.texts("data-objection") == ["That table has no more rounds to play."]
    assert buttons(choice) == []


def test_sharing_a_seat_when_a_battery_runs_flat(room, ana, ben):
    room.open(ana, ben)
    chosen = button(room.page("move", ana), "With Ben O.").attributes

    page = move(room, ana, **{chosen["name"]: chosen["value"]})

    assert page.one("id", "answer").text.startswith("Ana R. now shares a seat with Ben O.")
    assert room.arrival(ana).party == room.arrival(ben).party


@pytest.mark.parametrize("value", [HUGE, -1, 0, "x", "", "1\x00"])
def test_nonsense_is_declined(room, ana, ben, value):
    session = room.open(ana, ben)
    before = list(session.arrivals.values())

    for field in ("table", "share_with"):
        text = room.client.post(room.url("move", ana), {field: value}, follow=True).text
        assert "-warning" in text
    marked = room.client.post(room.url("move_on", room.round()), {"mark": value}, follow=True)
    assert "already moved on" in marked.text

    assert list(session.arrivals.values()) == before


@pytest.mark.parametrize("name", ["away", "back", "seat", "solo", "move", "move_on"])
def test_another_sessions_child_or_round_is_declined(room, ana, ben, name):
    room.open(ana, ben)
    elsewhere = room.round().pk if name == "move_on" else ana.pk
    session = room.open(room.children[2])

    for pk in (elsewhere, HUGE):
        address = reverse(f"hosting:{name}", args=[session.pk, pk])
        assert "answer-warning" in room.client.post(address, follow=True).text
    assert room.client.post(reverse(f"hosting:{name}", args=[HUGE, 1])).status_code == 404


def test_ending_leads_to_the_report_and_says_so_if_it_had_ended(room, ana, ben):
    session = room.open(ana, ben)

    first, second = (room.client.post(room.url("end"), follow=True) for _ in range(2))

    assert first.redirect_chain == [(reverse("reports:session", args=[session.pk]), 302)]
    assert "All that was played is kept." in first.text
    assert "The session had already ended." in second.text
    assert room.round().ended_at == room.now


def test_every_button_on_a_stale_page_says_that_the_session_has_ended(room, ana, ben):
    session = room.open(ana, ben)
    room.come(room.children[2])
    stale = [each for each in room.page().all("formaction") if each.text != "End it now"]
    flow.end_session(session.pk, room.now)

    assert len({each.text for each in stale}) == 7
    assert {room.send(each).text for each in stale} == {"This session has ended."}


def test_a_page_whose_sign_in_has_ended_is_sent_to_sign_in(room):
    room.open()
    room.client.logout()

    assert room.client.post(room.url("pause"), headers=FROM_SCRIPT)["HX-Redirect"] == "/login/"
