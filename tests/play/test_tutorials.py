import itertools
import json
import re
from dataclasses import asdict

import pytest
from django.contrib.auth import get_user
from django.urls import reverse
from django.utils import timezone

from classroom.play import flow
from classroom.play.models import Arrival, Attempt, Round, TutorialOffer
from classroom.play.tutorials import runs
from classroom.play.tutorials.catalog import tutorial_for
from games.snap.decks import DECKS
from games.snap.equations import can_make, solutions
from tests.play.tables import assign
from tests.play.test_home import sign_in
from tests.reports.pages import read

_ids = itertools.count()


def url(name, argument):
    return reverse(f"play:{name}", args=[getattr(argument, "pk", argument)])


class Learner:
    """Makes the move that each step asks for, through the pages. If `slips`, first tries miss."""

    def __init__(self, client, assignment, *, slips=False):
        self.client, self.slips, self.heard, self.missed = client, slips, [], set()
        self.page = client.post(url("accept_tutorial", assignment)).url
        self.assignment = assignment
        self.tutorial = tutorial_for(assignment, [get_user(client)])

    @property
    def run(self):
        return runs.Run(self.client.session, self.tutorial, self.assignment)

    def send(self, kind, data=None, *, move_id=None, position=None):
        """Gives the reason that it was refused, if it was."""
        message = {
            "id": move_id or f"m{next(_ids)}",
            "round": len(self.run.moves) if position is None else position,
            "kind": kind,
            "data": data or {},
        }
        self.screen = self.client.post(f"{self.page}move/", {"message": json.dumps(message)}).text
        return re.search(r'data-refused="(\w*)"', self.screen)[1]

    def play_until(self, done):
        while not done((run := self.run).step):
            self.heard += [cue.say for cue in run.step.cues]
            kind = run.step.kinds[0]
            assert self.send(kind, self._data(kind, run.stage.view()) | run.step.data) == ""
        return run.stage.view()

    def finish(self):
        return self.play_until(lambda step: step.is_last)

    def _data(self, kind, view):
        match kind:
            case "discard" if hasattr(view, "target"):
                assert not self._can_make(view)
                return {"target": view.target.id}
            case "lay_down":
                return {"cards": [str(card) for card in view.hand if card.shape == "star"]}
            case "answer" | "correct":
                slip = self.slips and kind == "answer"
                return {"question": view.asking.name, "said": view.asking.sum.value + slip}
            case "check":
                return {"said": view.neighbour.claim - (not self.slips)}
            case "claim":
                return {"target": view.target.id, "terms": self._terms(view)}
        return {}

    def _can_make(self, view):
        values, only = [card.value for card in view.hand], view.options.addition_only
        return can_make(values, view.target.value, view.wild_values, addition_only=only)

    def _terms(self, view):
        values, only = [card.value for card in view.hand], view.options.addition_only
        if self.slips and view.target.id not in self.missed:
            self.missed.add(view.target.id)
            places, spelled = next(solutions(values[:2], sum(values[:2]), ()))
            if spelled.value == view.target.value:
                places, spelled = next(solutions(values, sum(values), ()))
        else:
            ways = solutions(values, view.target.value, view.wild_values, addition_only=only)
            places, spelled = next(ways)
        return [
            {"card": view.hand[place].id, "minus": term.minus}
            | ({"value": term.number} if term.wild else {})
            for place, term in zip(places, spelled.terms, strict=True)
        ]


@pytest.fixture
def client(client, ana):
    sign_in(client, ana)
    return client


def assert_nothing_was_recorded():
    assert (Attempt.objects.count(), Round.objects.count(), Arrival.objects.count()) == (0, 0, 0)


@pytest.mark.parametrize("slips", [False, True])
@pytest.mark.parametrize(("level", "scores"), [(1, (6, 5)), (2, (15, 5)), (3, (38, 6))])
def test_arithmetic_is_played_to_its_result(client, school_class, level, scores, slips):
    learner = Learner(client, assign(school_class, level=level), slips=slips)
    result = learner.finish().result
    assert (result.scores, result.best_score, result.star) == (scores, scores[0], not slips)
    made = {move.kind for move in learner.run.moves}
    assert made >= {"take", "discard", "knock", "lay_down", "answer", "check"}
    assert ("correct" in made, "Well spotted! Bolt made a slip." in learner.heard) == (
        slips,
        not slips,
    )
    assert_nothing_was_recorded()


def test_a_session_without_the_neighbour_check_isnt_taught_it(client, school_class):
    learner = Learner(client, assign(school_class, neighbour_check=False))
    learner.finish()
    assert "check" not in {move.kind for move in learner.run.moves}


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("addition_only", [False, True])
@pytest.mark.parametrize("simplified", [False, True])
def test_snap_is_won_after_slips(client, school_class, simplified, addition_only, deck):
    options = {"simplified": simplified, "addition_only": addition_only, "deck": deck}
    learner = Learner(client, assign(school_class, "snap", **options), slips=True)
    view = learner.finish()
    unit = 10 if deck == "tens" else 1
    assert [(made.target, made.right) for made in view.equations] == [
        (target * unit, right) for target in (5, 6, 8) for right in (False, True)
    ]
    assert (view.winners, view.seats[1].calls) == ((0,), 0 if simplified else 1)
    assert bool(re.search("minus|take away", " ".join(learner.heard))) != addition_only
    assert_nothing_was_recorded()


def test_a_move_that_is_off_script_stale_or_repeated_changes_nothing(client, school_class):
    learner = Learner(client, assign(school_class))
    assert learner.send("knock") == "off_script"
    assert "Tap where the hand points." in learner.screen
    assert learner.send("go_on", {"extra": 1}) == "malformed"
    assert learner.send("go_on", move_id="once") == ""
    assert learner.send("go_on", move_id="once", position=0) == "repeated"
    assert learner.send("take", {"source": "deck"}) == "off_script"
    assert learner.send("take", {"source": "face_up"}, position=0) == "off_script"
    assert 'data-refused="malformed"' in client.post(f"{learner.page}move/", {"message": "{"}).text
    assert [move.kind for move in learner.run.moves] == ["go_on"]


def test_an_absurd_answer_is_asked_for_again(client, school_class):
    learner = Learner(client, assign(school_class))
    learner.play_until(lambda step: "answer" in step.kinds)
    assert learner.send("answer", {"question": "group", "said": 99999}) == "absurd"
    assert learner.run.stage.view().asking.name == "group"


def test_endless_moves_start_the_tutorial_again(client, school_class, monkeypatch):
    monkeypatch.setattr(runs, "MOST_MOVES", 1)
    learner = Learner(client, assign(school_class))
    learner.send("go_on")
    learner.send("take", {"source": "face_up"})
    assert learner.run.moves == []


def test_the_offer_comes_before_a_seat_and_once_for_each_level(client, school_class):
    first, same, harder = assign(school_class), assign(school_class), assign(school_class, level=2)
    for _ in range(2):  # a double tap mustn't pass for an answer
        assert client.post(url("begin", first)).url == url("offer", first)
    assert re.findall(r'data-offer="(\w+)"', client.get(url("offer", first)).text) == [
        "learn",
        "skip",
    ]
    assert not Arrival.objects.exists()
    assert client.post(url("arrive", first)).url == url("table", first)
    assert client.get(url("offer", first)).url == reverse("play:home")
    assert client.post(url("begin", same)).url == url("table", same)
    assert client.post(url("begin", harder)).url == url("offer", harder)


def test_a_friend_who_is_new_gets_the_offer_unless_a_table_would_wait(
    client, school_class, ana, ben
):
    begun, fresh = assign(school_class), assign(school_class)
    client.post(url("arrive", begun))
    sign_in(client, ana, ben)
    assert client.post(url("begin", begun)).url == url("table", begun)
    assert client.post(url("begin", fresh)).url == url("offer", fresh)
    Learner(client, fresh)
    assert set(TutorialOffer.objects.values_list("student", "tutorial")) == {
        (ana.pk, "level-1"),
        (ben.pk, "level-1"),
    }


def test_a_tutorial_leads_to_the_chosen_game_and_a_replay_leads_home(client, school_class):
    assignment = assign(school_class, "snap")
    learner = Learner(client, assignment)
    learner.finish()
    assert f'action="{url("arrive", assignment)}"' in client.get(learner.page).text
    flow.end_session(assignment.pk, timezone.now())
    assert client.post(url("arrive", assignment)).url == reverse("play:home")

    page = client.post(url("replay_tutorial", "race"), follow=True).text
    assert ("to-game" in page, 'data-position="0"' in page) == (False, True)


@pytest.mark.parametrize(
    ("game", "own", "on_the_cover"),
    [("arithmetic", {"level": 2}, "×2"), ("snap", {"deck": "tens"}, "70")],
)
def test_a_child_is_shown_and_taught_their_own_level_but_never_told_it(
    client, school_class, ana, ben, game, own, on_the_cover
):
    assignment = assign(school_class, game, own_options={ana: own})
    home = client.get(reverse("play:home"))
    offer = client.post(url("begin", assignment), follow=True)
    learner = Learner(client, assignment)
    tutorial = client.get(learner.page)
    learner.finish()
    table = client.post(url("arrive", assignment), follow=True)

    assert own.items() <= asdict(learner.run.stage.state.options).items()
    for page in (home, offer):
        assert on_the_cover in read(page).one("class", f"cover cover-{game}").text
    pages = [page.text for page in (home, offer, tutorial, table)]
    for shown in (*pages, learner.page, learner.screen, *learner.heard):
        assert not re.search(r"(?i)level[- ]\d|within[- ]\d|up to \d|\btens\b", shown)
    sign_in(client, ben)
    assert on_the_cover not in read(client.get(reverse("play:home"))).one("id", "live").text


def test_friends_are_taught_the_gentler_level_unless_one_isnt_invited(school_class, ana, ben):
    both = assign(school_class, own_options={ana: {"level": 3}})
    only_ana = assign(school_class, chosen=[ana], own_options={ana: {"level": 3}})

    assert tutorial_for(both, [ana, ben]).name == "level-1"
    assert tutorial_for(only_ana, [ana, ben]).name == "level-3"


def test_a_sessions_tutorial_is_only_for_its_children(client, school_class, ben):
    assignment = assign(school_class, chosen=[ben])

    assert client.get(url("session_tutorial", assignment)).status_code == 404
    assert client.post(url("session_tutorial_move", assignment)).status_code == 404


def test_only_children_reach_tutorials_and_only_real_ones(client, teacher):
    assert client.get(url("tutorial", "level-9")).status_code == 404
    client.force_login(teacher)
    assert client.get(url("tutorial", "race")).url == reverse("people:join")
