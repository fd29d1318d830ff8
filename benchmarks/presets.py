"""How many first tries each preset gives a child who is three times slower than the rest."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from statistics import median
from typing import Any

from benchmarks.arguments import positive
from benchmarks.table import first_tries
from classroom.assignments.presets import PRESETS, Preset
from classroom.operations.demo.child import SimulatedChild
from games import catalog

MINUTES = 20
TIMES_SLOWER = 3
BAR = 15
COLUMNS = ("minimum", "p5", "median", "percent_at_bar")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seeds", type=positive, default=200, help="lessons for each preset")
    parser.add_argument(
        "--time-percent",
        type=positive,
        default=100,
        help="every child's thinking time, as a percentage of the usual",
    )


def measure(arguments: Namespace) -> dict[str, Any]:
    presets = {
        name: spread([tries(preset, n, arguments.time_percent) for n in range(arguments.seeds)])
        for name, preset in PRESETS.items()
    }
    return {
        "minutes": MINUTES,
        "times_slower": TIMES_SLOWER,
        "bar": BAR,
        "seeds": arguments.seeds,
        "time_percent": arguments.time_percent,
        "presets": presets,
        "passed": all(figures["passed"] for figures in presets.values()),
    }


def lines(result: dict[str, Any]) -> Iterator[str]:
    yield f"A slow child's first tries in {MINUTES} minutes, over {result['seeds']} lessons"
    yield f"{'Preset':<16}{'Fewest':>9}{'5th pct':>9}{'Median':>9}{f'% at {BAR}':>9}"
    for name, figures in result["presets"].items():
        row = "".join(f"{figures[column]:>9g}" for column in COLUMNS)
        yield f"{name:<16}{row}{'' if figures['passed'] else '  below the bar'}"


def tries(preset: Preset, seed: int, time_percent: int = 100) -> int:
    """The slow child's, in one lesson. Their seat goes round with the seed."""
    slow_seat = seed % preset.table_size
    children = [
        SimulatedChild(time_percent=time_percent * (TIMES_SLOWER if seat == slow_seat else 1))
        for seat in range(preset.table_size)
    ]
    by_seat = first_tries(
        catalog.find(preset.game),
        preset.options,
        preset.rounds,
        children,
        lesson_ms=MINUTES * 60_000,
        seed=str(seed),
    )
    return len(by_seat[slow_seat])


def spread(counts: list[int]) -> dict[str, Any]:
    """The bar is for a typical lesson. The other figures show how far luck can move it."""
    fifth_percentile = sorted(counts)[(len(counts) - 1) // 20]
    return {
        "minimum": min(counts),
        "p5": fifth_percentile,
        "median": median(counts),
        "percent_at_bar": round(100 * sum(count >= BAR for count in counts) / len(counts), 1),
        "passed": median(counts) >= BAR,
    }
