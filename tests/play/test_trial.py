import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.operations.demo.child import SimulatedChild
from classroom.play import flow
from classroom.play.trial import keeping
from games import catalog
from games.chance import Dice
from tests.play.tables import assign
from tests.play.tabletop import Tab


class Trial(Tab):
    """On a clock that moves only when the page waits."""

    def __init__(self, client, assignment, monkeypatch):
        self.assignment, self.now = assignment, timezone.now().replace(microsecond=0)
        self.now += timedelta(seconds=1)
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        super().__init__(client, "trial", assignment)

    @property
    def state(self):
        kept = self.client.session[keeping.KEY][str(self.assignment.pk)]
        return catalog.find(self.assignment.game).load(kept["state"])

    @property
    def ask_in(self):
        found = re.search(r'data-ask-in="(\d+)"', self["status"])
        return found and int(found[1])

    def wait(self, ms):
        self.now += timedelta(milliseconds=ms)
        return self.poll()

    def restart(self, choice):
        address = reverse("play:restart_trial", args=[self.assignment.pk])
        return self.client.post(address, {"choice": choice}, follow=True)

    def choose(self, step=0):
        view = catalog.find(self.assignment.game).rules.view(self.state, 0)
        move = SimulatedChild(slip_percent=25).choose(view, Dice(f"test/{step}"))
        return self.message(move.kind, dict(move.data))

    def play_round(self):
        rules = catalog.find(self.assignment.game).rules
        for step in range(500):
            state = self.state
            if state.over:
                return state
            if any(wait.seat == 0 and wait.since <= state.now for wait in rules.waits(state)):
                assert self.post(self.choose(step)) == ""
            else:
                self.wait(self.ask_in)
        raise AssertionError("The round never ended.")


@pytest.fixture
def try_out(client, school_class, teacher, monkeypatch):
    client.force_login(teacher)
    return lambda *game, **settings: Trial(
        client, assign(school_class, *game, **settings), monkeypatch
    )


def every_row():
    models = (model for model in apps.get_models() if model._meta.app_label != "sessions")
    return {model: list(model.objects.order_by("pk").values()) for model in models}


@pytest.mark.parametrize("game", ["arithmetic", "snap"])
def test_a_whole_game_carries_its_totals_and_changes_no_row(
    client, school_class, teacher, ana, monkeypatch, game
):
    assignment = assign(school_class, game, rounds=2)
    client.force_login(teacher)
    before = every_row()

    with CaptureQueriesContext(connection) as queries:
        trial = Trial(client, assignment, monkeypatch)
        assert "Round 1 of 2" in trial["status"]
        first = trial.play_round()
        assert "Next round" in trial["mine"]
        trial.send("ready")
        assert "Round 2 of 2" in trial["status"]
        second = trial.play_round()
        assert "Finish" in trial["mine"]
        trial.send("ready")

    def points(state):
        view = catalog.find(game).rules.view(state, 0)
        return view.points if game == "snap" else view.result.scores[0]

    assert (first.players[0].carried, second.players[0].carried) == (None, points(first))
    total = re.search(r"data-total>([^<]*)", trial["mine"])[1].replace("−", "-")
    assert int(total) == points(first) + points(second)
    assert "The winner" in trial["mine"]
    assert reverse("hosting:board", args=[assignment.pk]) in trial["mine"]
    assert reverse("play:home") not in trial["mine"]
    assert trial.ask_in is None
    assert every_row() == before
    writes = (re.match(r'(?:INSERT INTO|UPDATE|DELETE FROM) "(\w+)"', q["sql"]) for q in queries)
    assert {found[1] for found in writes if found} == {"django_session"}


def test_it_has_the_sessions_options_table_and_bots(try_out):
    trial = try_out(level=3, table_size=4, bot_strength="sharp")

    assert [player.bot for player in trial.state.players] == [None, "sharp", "sharp", "sharp"]
    assert "value-key" in trial["key"]
    assert "Nothing is recorded." in trial.page
    assert "idle.js" not in trial.page


def test_it_says_when_children_will_have_real_cards_instead(try_out):
    assert "real cards" in try_out(way="cards").page
    assert "real cards" not in try_out().page


def test_a_bot_moves_when_the_page_was_told_and_leaves_the_hand_alone(try_out):
    trial = try_out("snap")
    dealt, due_in = trial.state, trial.ask_in

    trial.wait(due_in - 1)
    assert (trial.state, trial.ask_in) == (dealt, 1)
    trial.wait(1)

    assert trial.state.now == due_in
    assert "mine" not in trial.changed


def test_a_time_limit_runs_out(try_out):
    trial = try_out("snap", round_seconds=10)
    assert 'data-ms-left="10000"' in trial["status"]

    while trial.ask_in is not None:
        trial.wait(trial.ask_in)

    assert (trial.state.over, trial.state.now) == (True, 10_000)


def test_bots_wait_while_the_page_is_closed(try_out):
    trial = try_out("snap")
    dealt, due_in = trial.state, trial.ask_in
    trial.now += timedelta(hours=1)

    trial.reload()

    assert (trial.state, trial.ask_in) == (dealt, due_in)


def test_a_resent_move_is_made_once(try_out):
    trial = try_out("snap")
    message = trial.choose()
    assert trial.post(message) == ""
    after = trial.state

    assert trial.post(message) == "repeated"
    assert trial.state == after


def test_a_move_from_before_starting_again_changes_nothing(try_out):
    trial = try_out("snap")
    stale, first_deal = trial.choose(), trial.state
    trial.restart("within-20")
    second_deal = trial.state

    assert trial.post(stale) == "round_over"
    assert trial.state == second_deal != first_deal


def test_bad_moves_are_refused_in_words(try_out):
    trial = try_out()
    dealt = trial.state

    assert trial.post("{") == "malformed"
    assert trial.send("ready") == "not_now"
    assert trial.send("end_now") == "not_allowed"
    assert trial.state == dealt


def test_each_level_that_a_child_has_can_be_tried(try_out, ana, ben):
    trial = try_out(level=2, no_negatives=True, own_options={ana: {"level": 3}, ben: {"level": 3}})
    assert re.findall(r"Level \d", trial.page) == ["Level 2", "Level 3"]

    trial.restart("3")
    trial.reload()

    assert (trial.state.options.level, trial.state.options.no_negatives) == (3, True)
    assert 'type="hidden" name="choice" value="3"' in trial.page
    dealt = trial.state
    assert "Nobody in this session has that level" in trial.restart("1").text
    assert trial.state == dealt


def test_a_change_to_the_session_starts_it_again(try_out):
    trial = try_out()
    Assignment.objects.update(table_size=3)

    trial.reload()

    assert len(trial.state.players) == 3


def test_scheduled_paused_and_ended_sessions_can_be_tried(try_out):
    scheduled = try_out("snap", opens_at=timezone.now() + timedelta(days=1))
    ended, paused = try_out("snap"), try_out("snap")
    flow.end_session(ended.assignment.pk, timezone.now())
    Assignment.objects.filter(pk=paused.assignment.pk).update(paused_at=timezone.now())

    for trial in (scheduled, ended, paused):
        assert trial.post(trial.choose()) == ""
        assert trial["pause"] == ""


def test_only_the_latest_few_are_kept(client, try_out):
    tried = [try_out().assignment.pk for _ in range(keeping.MOST_KEPT + 1)]

    assert list(client.session[keeping.KEY]) == list(map(str, tried[1:]))


def test_it_is_for_the_classs_staff(client, school_class, administrator, colleague, outsider, ana):
    address = reverse("play:trial", args=[assign(school_class).pk])

    def statuses():
        gets = [client.get(address + rest) for rest in ("", "poll/")]
        posts = [client.post(address + rest) for rest in ("move/", "again/")]
        return [response.status_code for response in gets + posts]

    assert client.get(address).url.startswith(reverse("people:login"))
    for user in (colleague, outsider, ana):
        client.force_login(user)
        assert statuses() == [404] * 4
    client.force_login(administrator)
    assert statuses() == [200, 200, 200, 302]
    assert client.get(reverse("play:trial", args=[10**30])).status_code == 404
