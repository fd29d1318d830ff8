import json
import subprocess
import sys
from dataclasses import replace
from statistics import median

import pytest

from benchmarks.presets import BAR, spread, tries
from benchmarks.table import first_tries, reading_ms
from classroom.assignments.presets import PRESETS
from classroom.operations.demo.child import SimulatedChild
from games import catalog
from tests.servers import CHECKOUT, clean_environment

TYPICAL, SLOW = SimulatedChild(), SimulatedChild(time_percent=300)
HOUR = 3_600_000


def play(children, *, rounds=1, lesson_ms=HOUR):
    game = catalog.find("arithmetic")
    tries = first_tries(game, {"level": 3}, rounds, children, lesson_ms=lesson_ms, seed="any")
    return [len(seat) for seat in tries]


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_gives_a_slow_child_enough_first_tries(name):
    assert median(tries(PRESETS[name], seed) for seed in range(6)) >= BAR


def test_snap_it_up_would_fall_short_without_the_friendly_deal_and_further_in_a_race():
    preset = PRESETS["snap-7"]
    by_chance = replace(preset, options=preset.options | {"friendly_deal": False})
    race = replace(preset, options={})

    dealt, raced = (median(tries(each, seed) for seed in range(6)) for each in (by_chance, race))

    assert raced < dealt < BAR


def test_tries_stop_at_the_last_round_and_at_the_bell():
    one, two = (play([TYPICAL, TYPICAL], rounds=rounds)[0] for rounds in (1, 2))

    # Five cards' values and up to four steps, then the same and a running total.
    assert (6 <= one <= 9, 7 <= two - one <= 10) == (True, True)
    assert play([TYPICAL, TYPICAL], lesson_ms=5_000)[0] == 0


def test_corrections_are_not_first_tries():
    always_wrong = SimulatedChild(slip_percent=100)

    assert play([always_wrong, TYPICAL])[0] <= 9


def test_the_referee_gives_up_on_a_child_who_keeps_the_table_waiting():
    tried = play([SimulatedChild(time_percent=10_000), TYPICAL])

    assert (tried[0], tried[1] >= 6) == (0, True)


def test_the_next_round_waits_for_the_slowest_reader_but_not_for_ever():
    assert reading_ms([TYPICAL, SLOW]) == 45_000
    assert reading_ms([TYPICAL, SimulatedChild(time_percent=10_000)]) == 90_000


def test_a_preset_fails_if_a_typical_lesson_is_short_and_the_spread_is_shown():
    assert not spread([14] * 51 + [20] * 49)["passed"]
    assert spread([3] + [14] * 4 + [20] * 95) == {
        "minimum": 3,
        "p5": 14,
        "median": 20,
        "percent_at_bar": 95,
        "passed": True,
    }


def test_the_last_line_is_json():
    command = [sys.executable, "-m", "benchmarks", "presets", "--json", "--seeds", "1"]

    ran = subprocess.run(command, cwd=CHECKOUT, env=clean_environment(), capture_output=True)

    result = json.loads(ran.stdout.splitlines()[-1])
    minimums = {name: figures["minimum"] for name, figures in result["presets"].items()}
    assert minimums == {name: tries(preset, 0) for name, preset in PRESETS.items()}
    assert ran.returncode == 0
