import ast
from dataclasses import asdict
from pathlib import Path

import pytest

from games import catalog
from tests.games.tables import Table

ARITHMETIC, SNAP = catalog.find("arithmetic"), catalog.find("snap")


def test_a_game_is_found_by_name_and_rules_version():
    assert (catalog.find("snap", 1).name, catalog.find("snap", 1).version) == ("snap", 1)
    for name, version in (("snap", 0), ("chess", None)):
        with pytest.raises(LookupError):
            catalog.find(name, version)


def test_the_defaults_are_the_printed_rules():
    assert asdict(ARITHMETIC.options({})) == {
        "level": 1,
        "every_step": True,
        "neighbour_check": True,
        "no_negatives": False,
        "laps_before_knock": 0,
        "turn_seconds": 0,
    }
    assert asdict(SNAP.options({})) == {
        "simplified": False,
        "deck": "within-20",
        "check_at_once": False,
        "addition_only": False,
        "round_seconds": 0,
        "play_on": False,
        "friendly_deal": False,
    }


@pytest.mark.parametrize(
    ("game", "name", "value"),
    [
        (ARITHMETIC, "level", 0),
        (ARITHMETIC, "level", 4),
        (ARITHMETIC, "level", True),
        (ARITHMETIC, "level", "2"),
        (ARITHMETIC, "laps_before_knock", 10),
        (ARITHMETIC, "turn_seconds", 4),
        (ARITHMETIC, "every_step", 1),
        (ARITHMETIC, "deck", "tens"),
        (SNAP, "deck", "hundreds"),
        (SNAP, "deck", ["tens"]),
        (SNAP, "round_seconds", -1),
        (SNAP, "play_on", True),
        (SNAP, "friendly_deal", True),
    ],
)
def test_a_bad_option_is_named(game, name, value):
    with pytest.raises(ValueError, match=name):
        game.options({name: value})


@pytest.mark.parametrize(
    ("name", "seats"), [("arithmetic", 1), ("arithmetic", 6), ("snap", 1), ("snap", 7)]
)
def test_a_table_can_be_too_small_or_too_large(name, seats):
    with pytest.raises(ValueError, match=f"not {seats}"):
        Table(name, seats)


def test_arithmetic_stands_by_total_alone():
    assert ARITHMETIC.merit(30, 0) > ARITHMETIC.merit(29, 5)
    assert ARITHMETIC.merit(30, 0) == ARITHMETIC.merit(30, 5)


def test_snap_stands_by_rounds_won_then_correct_equations():
    assert SNAP.merit(6, 2) > SNAP.merit(9, 1) > SNAP.merit(8, 1)


def test_the_engine_has_no_io_clock_floats_or_global_randomness():
    allowed = {"collections", "dataclasses", "enum", "functools", "hashlib", "itertools", "re"}
    allowed |= {"types", "typing"}
    imported, impure = set(), []
    for path in Path(catalog.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Import(names):
                    imported |= {alias.name.split(".")[0] for alias in names}
                case ast.ImportFrom(module):
                    imported.add(module.split(".")[0])
                case ast.Constant(float()) | ast.Div() | ast.Name("open" | "print" | "float"):
                    impure.append((path.name, ast.dump(node)))
    assert imported - allowed == {"games"}
    assert impure == []
