"""Whatever a browser sends is applied or refused, and what is applied can be stored."""

from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.arithmetic.state import Phase
from games.engine import TABLE_MOVES, Actor, Entrant, Move, Refused, Strength
from games.facts import Attempt, NeighbourCheck
from tests.games import random_play
from tests.games.invariants import check_numbers_fit_the_database, parts
from tests.games.tables import CHILD, ArithmeticTable, SnapTable, Table, refused

KINDS = ["take", "discard", "knock", "lay_down", "answer", "check", "correct", "close"]
KINDS += ["claim", "swap"]
WORDS = st.sampled_from([*KINDS, "card", "minus", "value", "deck", "tic", "group", "5-star-red"])
TEXT = WORDS | st.text("a-\0\ud800é", max_size=4)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 64) | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)
each_game = pytest.mark.parametrize("name", ["arithmetic", "snap"])


@cache
def legal_moves():
    """Each kind of move that a child can make, with a state in which it is legal."""
    found = []

    def play(table, kind, seat, **data):
        found.append((table.game, table.state, Move(kind, seat, data)))
        table.play(kind, seat, **data)

    hand = "5-star-red 4-star-red 3-star-red 2-circle-blue 1-square-yellow"
    table = ArithmeticTable(hands=(hand,), level=2)
    play(table, "take", 0, source="deck")
    play(table, "discard", 0, card=str(table.view(0).taken))
    play(table, "knock", 1)
    table.skip_turns()
    play(table, "lay_down", 0, cards=hand.split()[:3], call="tic")
    table.lay(1)
    play(table, "answer", 0, question="group", said=13)
    table.answer(0, 25, 3, 22)
    table.answer_rightly(1)
    play(table, "check", 1, said=21)
    table.play("move_on")
    play(table, "correct", 0, question="group", said=12)
    play(table, "close", 0)

    table = SnapTable(simplified=True)
    target = table.stack(0, [2, None, 9], 6)
    play(table, "claim", 0, terms=table.terms(0, "9 - [3]"), target=target)
    for _ in range(7):
        table.discard(0)
    target = table.view(0).target.id
    play(table, "discard", 0, card=table.view(0).hand[0].id, target=target)
    play(table, "swap", 0, target=target)
    return found


def spoiled(data, junk):
    """Copies of the data with each part in turn, and the whole, replaced by junk."""
    yield junk
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            for part in spoiled(data[key], junk):
                copy = deepcopy(data)
                copy[key] = part
                yield copy
    if isinstance(data, dict):
        yield data | {"value": junk}


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(JSON)
def test_any_json_anywhere_in_a_move_is_applied_or_refused(junk):
    for game, state, move in legal_moves():
        moves = [replace(move, data=data) for data in spoiled(move.data, junk)]
        for bad in (*moves, replace(move, kind=junk), replace(move, seat=junk)):
            try:
                after, facts = game.rules.apply(state, bad)
            except Refused:
                continue
            check_numbers_fit_the_database(bad, facts)
            random_play.INVARIANTS[game.name].check_cards(after)
            assert type(bad.seat) is int
            assert all(part.isprintable() for part in parts(bad) if isinstance(part, str))


def test_the_largest_answers_that_are_accepted_still_fit_the_database():
    hand = "5-star-red 4-star-red 3-star-red 2-star-red 1-circle-blue"
    table = ArithmeticTable((Entrant(total=19 * 130), CHILD), (hand,), level=3).skip_turns()
    table.play("move_on")
    while question := table.view(0).asking:
        accepted, too_big = 0, 2**63
        while too_big - accepted > 1:
            said = (accepted + too_big) // 2
            try:
                move = Move("answer", 0, {"question": question.name, "said": said})
                table.game.rules.apply(table.state, move)
                accepted = said
            except Refused:
                too_big = said
        table.answer(0, accepted)
    table.answer_rightly(1)
    assert table.phase is Phase.CHECK
    table.play("check", 1, said=table.view(1).neighbour.claim)
    assert table.found(NeighbourCheck)[0].claimed > 10**6
    check_numbers_fit_the_database(table.log, table.facts)


def test_the_time_taken_in_a_round_left_open_for_weeks_fits_the_database():
    arithmetic, snap = ArithmeticTable().skip_turns(), SnapTable()
    arithmetic.play("move_on")
    for table in (arithmetic, snap):
        table.wait(2**33)
    arithmetic.answer(0, 1)
    snap.snap(0)
    assert [table.found(Attempt)[0].took_ms for table in (arithmetic, snap)] == [2**31 - 1] * 2


@each_game
@pytest.mark.parametrize("kind", TABLE_MOVES)
def test_a_table_move_comes_only_from_the_host_or_the_clock(name, kind):
    for actor in set(Actor) - {Actor.CLOCK if kind == "time_out" else Actor.HOST}:
        with refused("not_allowed"):
            Table(name).apply(Move(kind, 0, by=actor))


@each_game
@pytest.mark.parametrize(
    ("seat", "actor"), [(0, Actor.BOT), (0, Actor.HOST), (0, Actor.CLOCK), (1, Actor.PLAYER)]
)
def test_a_seat_is_played_only_by_whoever_sits_there(name, seat, actor):
    with refused("not_allowed"):
        Table(name, (CHILD, Entrant(Strength.SHARP))).apply(Move("discard", seat, by=actor))


@each_game
@pytest.mark.parametrize("seat", [None, -1, 2, True, 1.0, "0"])
def test_a_move_names_a_seat_at_the_table(name, seat):
    for kind in ("discard", "away"):
        with refused("no_such_seat"):
            Table(name).play(kind, seat)


@each_game
def test_only_a_child_can_go_away_and_only_once(name):
    table = Table(name, (CHILD, Entrant(Strength.SHARP)))
    for kind, seat in (("back", 0), ("away", 1)):
        with refused("already_done"):
            table.play(kind, seat)
    table.play("away", 0)
    with refused("already_done"):
        table.play("away", 0)
