"""What reaches a child's browser."""

import re
from pathlib import Path

import pytest

import games
from classroom.play import flow, snapshot
from classroom.play.pad import refusals
from classroom.play.screens import regions, replies
from games.arithmetic.hands import DECK
from games.arithmetic.state import Phase
from tests import factories
from tests.play.tables import Playing, assign, right_claim


def screen(table, student):
    drawn = regions.draw(snapshot.take(table.table.pk), [student.pk], table.now)
    return {name: str(region.html) for name, region in drawn.items()}


def cards_in(html):
    labels = set(re.findall(r'aria-label="(\d), (\w+) (\w+)"', html))
    return {c for c in DECK if str(c) in html or (str(c.number), c.colour, c.shape) in labels}


@pytest.mark.parametrize("options", [{"level": 3}, {"every_step": False, "no_negatives": True}])
def test_no_hidden_card_or_score_is_ever_drawn(school_class, ana, ben, options):
    table, phases = Playing(assign(school_class, table_size=3, **options), ana, ben), set()

    def check(state):
        html, me = "".join(screen(table, ana).values()), state.players[0]
        allowed = {*me.hand, *state.discards[-1:]}
        if state.phase is Phase.CHECK:
            allowed |= set(state.players[1].hand)
        assert set(me.hand) <= cards_in(html) or state.phase is Phase.CHECK
        assert cards_in(html) <= allowed
        assert state.seed not in html
        assert ("scoreboard" in html) == me.closed
        if state.phase not in (Phase.REVEAL, Phase.OVER):
            assert not re.search(r'class="(right|not-yet)"', html)
        phases.add(state.phase)
        return state.over

    table.play_until(check)
    assert phases >= {Phase.TURNS, Phase.LAY_DOWN, Phase.WORKING, Phase.CHECK, Phase.OVER}


def test_a_right_and_a_wrong_equation_look_alike_until_up(school_class, ana, ben):
    drawn = set()
    for minus in (False, True):
        while not (claim := right_claim((table := race(school_class, ana, ben)).view(ana))):
            pass
        claim.data["terms"][1]["minus"] ^= minus
        table.submit(ana, claim)
        marked = table.round.seats.get(number=0).equations.get().correct
        assert marked != minus
        seen = screen(table, ana)
        classes = re.findall(
            r'class="([^"]*)"|href="#(icon[^"]*)"', seen["centre"] + seen["prompt"]
        )
        drawn.add(tuple(classes))
    assert len(drawn) == 1


def race(school_class, *students):
    return Playing(assign(school_class, "snap"), *students)


def test_another_players_snap_leaves_my_cards_alone(school_class, ana, ben):
    while not (claim := right_claim((table := race(school_class, ana, ben)).view(ben))):
        pass
    before = screen(table, ana)
    table.submit(ben, claim)
    after = screen(table, ana)
    assert after["mine"] == before["mine"]
    assert after["centre"] != before["centre"]
    assert "Snap!" in after["seats"]


def test_names_stay_text_and_bots_are_labelled(school_class, ana):
    odd = factories.make_student(school_class, "<b>Bo</b> Lee")
    seats = screen(Playing(assign(school_class, table_size=3), ana, odd), ana)["seats"]
    assert "&lt;b&gt;Bo&lt;/b&gt; L." in seats
    assert "Gizmo (bot)" in seats


def test_snap_ends_with_the_winner_and_own_result_but_no_ranking(school_class, ana, ben):
    cleo = factories.make_student(school_class, "Cleo Diaz")
    table = Playing(assign(school_class, "snap", table_size=3), ana, ben, cleo)
    table.play_round()
    table.go_on()
    (winner,) = (table.students[seat] for seat in table.state.winners)
    loser, other = (student for student in table.students if student != winner)
    html = "".join(screen(table, loser).values())
    assert winner.given_name in html
    assert other.given_name not in html


@pytest.mark.parametrize("game", ["arithmetic", "snap"])
def test_a_session_ended_before_any_score_names_no_winner(school_class, ana, ben, game):
    table = Playing(assign(school_class, game), ana, ben)
    flow.end_session(table.assignment.pk, table.now)
    table.go_on()
    mine = screen(table, ana)["mine"]
    assert "finale" in mine
    assert "winner" not in mine


def test_every_refusal_has_words():
    reasons = {
        (reason, path.name == "desk.py")
        for path in Path(games.__file__).parent.rglob("*.py")
        for reason in re.findall(r'Refused\("(\w+)"', path.read_text())
    }
    assert len(reasons) > 15
    for reason, is_on_the_pad in reasons:
        assert reason in replies.REASONS or (is_on_the_pad and reason in refusals.PAD_REASONS)
