from dataclasses import fields
from functools import cache

import pytest

from games import catalog
from games.facts import Attempt, Equation
from tests.games import random_play

ROUNDS_EACH = 4
SETTINGS = [
    pytest.param(game, name, value, id=f"{game.name}-{game.version}-{name}={value}")
    for game in catalog.GAMES
    for name, values in {"seats": game.seats, **random_play.OPTIONS[game.name]}.items()
    for value in values
]


@cache
def rounds(game, name, value):
    return [random_play.play(game, seed, **{name: value}) for seed in range(ROUNDS_EACH)]


@pytest.mark.parametrize(("game", "name", "value"), SETTINGS)
def test_random_play_keeps_the_invariants(game, name, value):
    for played in rounds(game, name, value):
        setup = played.table.setup
        assert (len(setup.seats) if name == "seats" else getattr(setup.options, name)) == value


@pytest.mark.parametrize("game", catalog.GAMES, ids=lambda game: game.name)
def test_random_play_varies_every_option(game):
    assert set(random_play.OPTIONS[game.name]) == {f.name for f in fields(game.options_type)}


def test_random_play_reaches_every_kind_of_move_and_outcome():
    played = [one for setting in SETTINGS for one in rounds(*setting.values)]
    tables = [one.table for one in played]
    moves = {(table.game.name, move.kind) for table in tables for move in table.log}
    common = "away back move_on end_now time_out discard"
    assert moves == {
        (name, kind)
        for name, kinds in (
            ("arithmetic", "take knock lay_down answer check correct close"),
            ("snap", "claim swap"),
        )
        for kind in f"{common} {kinds}".split()
    }
    facts = [fact for table in tables for fact in table.facts]
    assert len({(a.correct, a.first_try) for a in facts if isinstance(a, Attempt)}) == 4
    assert len({(e.correct, e.too_late) for e in facts if isinstance(e, Equation)}) == 4
    snaps = [table.state for table in tables if table.game.name == "snap"]
    assert any(player.failed_up for state in snaps for player in state.players)
    refusals = {reason for one in played for reason in one.refusals}
    assert refusals >= {"malformed", "not_allowed", "no_such_seat", "paused", "round_over"}
