import logging
from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse

from classroom.hosting import access
from classroom.hosting.models import SubstituteLink
from classroom.logs import RouteInsteadOfPath
from classroom.operations.tasks import tidy
from tests.hosting.lessons import FROM_SCRIPT
from tests.reports.pages import read


def ask_for_link(room, day="2030-03-05", key=None):
    return room.client.post(room.url("substitute"), {"day": day, "form_key": key or uuid4()})


def make_link(room, *args, **kwargs):
    return read(ask_for_link(room, *args, **kwargs)).one("id", "new-link").attributes["value"]


def opened(address, user=None):
    browser = Client()
    if user:
        browser.force_login(user)
    browser.get(address)
    return browser


@pytest.fixture
def link(room):
    room.open(*room.children[:4])
    return make_link(room)


def test_a_link_is_shown_once_listed_and_not_stored(room, link):
    token = link.split("/")[-2]

    page = room.client.get(room.url("substitute"))

    assert token not in page.text + str(list(SubstituteLink.objects.values()))
    assert read(page).one("data-link").text.startswith("Tuesday 5 March Works today Made by Tess")


def test_sending_the_form_twice_makes_one_link(room):
    room.open()
    key = uuid4()

    assert make_link(room, key=key) == make_link(room, key=key) != make_link(room)
    assert SubstituteLink.objects.count() == 2


@pytest.mark.parametrize(
    ("day", "error"),
    [
        ("2030-03-04", "That day has passed."),
        ("2030-03-05", "The session doesn’t open until Wednesday 6 March."),
        ("2030-03-09", "The session closes on Friday 8 March."),
        ("soon", "Enter a valid date."),
    ],
)
def test_an_impossible_day_is_explained_and_kept(room, day, error):
    room.open(opens_at=room.now + timedelta(days=1), due_at=room.now + timedelta(days=3))

    page = read(ask_for_link(room, day))

    assert page.one("id", "id_day_error").text == error
    assert page.one("name", "day").attributes["value"] == day
    assert not SubstituteLink.objects.exists()


def test_no_link_is_made_for_the_far_future_or_an_ended_session(room):
    room.open()
    assert "within the next year" in ask_for_link(room, "9999-12-31").text
    room.client.post(room.url("end"))
    assert "This session has ended." in read(ask_for_link(room)).one("id", "id_day_error").text


def test_opening_leaves_the_token_behind_and_changes_the_session_key(room, link):
    browser = Client()
    known_before = browser.session.session_key

    response = browser.get(link)

    assert response.url == room.url("board")
    assert response["Referrer-Policy"] == "strict-origin"
    assert browser.session.session_key != known_before
    board = browser.get(response.url)
    assert "no-store" in board["Cache-Control"]
    assert link.split("/")[-2] not in board.text + str(dict(browser.session))


def test_a_failure_is_logged_without_the_token(link, caplog, monkeypatch):
    monkeypatch.setattr(access, "hold", lambda *_: 1 / 0)
    caplog.handler.addFilter(RouteInsteadOfPath())

    with caplog.at_level(logging.ERROR):
        Client(raise_request_exception=False).get(link)

    assert "/substitute/<str:token>/" in caplog.text
    assert link.split("/")[-2] not in caplog.text


def test_a_substitute_runs_the_session_to_its_end(room, link, ben):
    room.client = opened(link)

    assert room.press("Pause").text == "Every child’s screen is paused."
    assert room.press("Mark away", room.page().one("data-child", "Ben O.")).text.endswith("away.")
    assert "Paused" in room.page("projector").text

    ended = room.client.post(room.url("end"), follow=True)
    assert ended.redirect_chain == [(room.url("board"), 302)]
    assert "This session has ended." in ended.text


def test_a_substitute_reaches_the_lobby(room):
    room.open(grouping="random")

    response = Client().get(make_link(room), follow=True)

    assert (response.status_code, response.redirect_chain[-1][0]) == (200, room.url("lobby"))


def test_a_substitute_is_offered_and_reaches_nothing_else(room, ana):
    session, class_id = room.open(ana, score_pad=True), room.school_class.pk
    browser, own = opened(make_link(room)), f"/sessions/{session.pk}/"
    offered = {a.attributes["href"] for a in read(browser.get(own)).all("href") if a.tag == "a"}
    assert offered == {"/", own, room.url("projector"), room.url("move", ana)}

    names = ["reports:session", "hosting:substitute", "play:pad_for_teacher", "assignments:copy"]
    closed = [reverse(name, args=[session.pk]) for name in names]
    names = ["reports:class", "people:class", "people:cards", "assignments:list"]
    closed += [reverse(name, args=[class_id]) for name in names]
    room.open(ana)
    for address in [*closed, room.url("board"), room.url("projector")]:
        assert browser.get(address).url.startswith("/login/")
    assert browser.post(room.url("pause")).url.startswith("/login/")
    assert browser.get(reverse("hosting:board", args=[10**30])).url.startswith("/login/")


def test_a_substitute_is_not_told_who_is_kept_apart(room, link, ana):
    cleo = room.children[2]
    room.school_class.kept_apart.create(first=ana, second=cleo)
    browser, address = opened(link), room.url("move", ana)

    refused = browser.post(address, {"table": room.arrival(cleo).table_id}, follow=True)

    assert read(refused).texts("role") == ["Their teacher would choose another table."]
    assert "apart" not in refused.text


def test_a_link_works_from_midnight_to_midnight_at_the_school(room, school):
    school.time_zone = "Pacific/Auckland"  # where it is 23:00
    school.save()
    room.open()
    browser = opened(make_link(room, "2030-03-06"))

    def after(**amount):
        room.wait(**amount)
        return browser.get(room.url("board"))

    early = after(minutes=59)
    assert (early.status_code, "It is for Wednesday 6 March." in early.text) == (403, True)
    assert after(minutes=1).status_code == after(hours=23, minutes=59).status_code == 200
    late = after(minutes=1)
    assert (late.status_code, "This link has run out" in late.text) == (403, True)


def test_withdrawing_stops_pages_that_are_already_open(room, link):
    browser, other = opened(link), opened(make_link(room))
    withdraw = room.url("withdraw", SubstituteLink.objects.earliest("pk"))

    assert "The link is withdrawn" in room.client.post(withdraw, follow=True).text
    assert "already been withdrawn" in room.client.post(withdraw, follow=True).text

    poll = browser.get(room.url("projector"), {"shown": "x"}, headers=FROM_SCRIPT)
    assert "has been withdrawn" in browser.get(poll["HX-Redirect"]).text
    assert browser.post(room.url("end")).status_code == 403
    assert "has been withdrawn" in Client().get(link, follow=True).text
    assert "End it now" in other.get(room.url("board")).text


def test_a_new_link_works_where_an_old_one_was_withdrawn(room, link):
    browser = opened(link)
    room.client.post(room.url("withdraw", SubstituteLink.objects.get()))

    assert browser.get(make_link(room), follow=True).status_code == 200


@pytest.mark.parametrize("who", ["colleague", "outsider", "ana"])
def test_only_the_classs_staff_withdraw_a_link(request, room, link, who):
    room.client.force_login(request.getfixturevalue(who))

    assert room.client.post(room.url("withdraw", SubstituteLink.objects.get())).status_code == 404
    assert SubstituteLink.objects.get().withdrawn_at is None


@pytest.mark.parametrize("fate", ["deactivated", "off the class"])
def test_a_link_dies_with_its_makers_right_to_the_class(room, link, teacher, fate):
    browser = opened(link)
    if fate == "deactivated":
        teacher.is_active = False
        teacher.save()
    else:
        teacher.enrolments.update(ends_on=room.now.date())

    assert "has been withdrawn" in browser.get(room.url("board")).text


@pytest.mark.parametrize("token", ["x" * 32, "ü%00", "x" * 5000])
def test_an_unknown_link_says_so(db, client, token):
    response = client.get(f"/substitute/{token}/", follow=True)

    assert (response.status_code, response.redirect_chain) == (404, [("/substitute/", 302)])
    assert "Check that you have the whole of it" in response.text


def test_a_signed_in_child_is_signed_out_only_when_the_substitute_says_so(room, link, ana):
    browser = opened(link, ana)
    assert "A child is signed in on this device" in browser.get(link).text
    assert browser.get(room.url("board")).status_code == 404
    assert access.LINKS_HELD not in browser.session

    assert browser.post(link, follow=True).status_code == 200
    assert browser.get(reverse("play:home")).url == reverse("people:join")


def test_a_dead_link_signs_no_child_out(room, link, ana):
    room.client.post(room.url("withdraw", SubstituteLink.objects.get()))
    browser = opened(link, ana)

    assert "has been withdrawn" in browser.post(link).text
    assert browser.get(reverse("play:home")).status_code == 200


def test_a_colleague_with_the_link_is_a_substitute_and_its_teacher_is_not(
    room, link, colleague, teacher
):
    report = reverse("reports:session", args=[room.session.pk])

    assert report not in read(opened(link, colleague).get(room.url("board"))).values("href")
    assert opened(link, colleague).get(report).status_code == 404
    assert report in read(opened(link, teacher).get(room.url("board"))).values("href")


def test_a_substitute_can_close_the_session_on_a_shared_computer(room, link):
    browser = opened(link)

    browser.post(reverse("hosting:close_links"))

    assert browser.get(room.url("board")).url.startswith("/login/")


def test_links_are_tidied_away_a_month_after_their_day(room, link):
    make_link(room, "2030-03-06")
    room.wait(days=31)

    tidy()

    assert [each.day.day for each in SubstituteLink.objects.all()] == [6]
