"""How often planted habits are found in simulated children, and how often others are flagged."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from benchmarks.arguments import positive
from benchmarks.table import first_tries
from classroom.assignments.presets import PRESETS, Preset
from classroom.operations.demo.child import HABIT_SHOWS_PERCENT, SimulatedChild, plausible_mistakes
from games import catalog
from games.sums import Sum
from scoring.diagnosis import Pair, Slip, habits, slips
from scoring.slips import answers_from

TRIES, CARELESS_PERCENT, OFTEN_ENOUGH = 60, 8, 4
FOUND_BAR, SECOND_BAR, FLAGGED_BAR = 90, 10, 5
LESSON_MS = 20 * 60_000

Answerer = Callable[[Sum, Random], int]

KINDS_OF_SUM: tuple[Callable[[Callable[[int, int], int]], Sum], ...] = (
    lambda between: Sum.of(between(1, 10), between(1, 10)),
    lambda between: Sum.of(between(10, 20), -between(1, 9)),
    lambda between: Sum.of(between(1, 10), -between(1, 10)),
    lambda between: Sum.of(between(1, 5), between(1, 5), between(1, 5)),
    lambda between: Sum.of(between(11, 60), between(11, 39)),
    lambda between: Sum.of(between(40, 99), -between(11, 39)),
    lambda between: Sum.of(10 * between(1, 10), 10 * between(1, 6)),
    lambda between: Sum.double(between(3, 40)),
)
# Nobody knows what carelessness looks like, so each child has one of these kinds.
STRAYS: tuple[Answerer, ...] = (
    lambda asked, random: asked.value + random.choice((-3, -2, -1, 1, 2, 3)),
    lambda asked, random: asked.value + random.choice((-1, 1)) * random.randint(1, 10),
    lambda asked, random: random.choice(plausible_mistakes(asked)),
)
GUESSES: tuple[Answerer, ...] = (
    lambda asked, random: random.randint(0, 20),
    lambda asked, random: random.randint(0, max(20, 2 * abs(asked.value))),
    lambda asked, random: asked.value + random.randint(-3, 3),
)


@dataclass(frozen=True)
class Case:
    planted: Slip
    shown: int
    named: set[Slip]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--children", type=positive, default=300, help="for each habit")
    parser.add_argument("--players", type=positive, default=10, help="for each habit and preset")


def measure(arguments: Namespace) -> dict[str, Any]:
    planted = [with_habit(slip, n) for slip in Slip for n in range(arguments.children)]
    everyone = range(len(planted))
    result: dict[str, Any] = summary(planted) | {
        "found_by_habit": {
            slip.value: summary([case for case in planted if case.planted is slip])["found"]
            for slip in Slip
        },
        "careless_flagged": _percent([bool(habits(careless(n))) for n in everyone]),
        "guessers_flagged": _percent([bool(habits(guesser(n))) for n in everyone]),
        "in_games": {
            name: summary([playing(preset, s, n) for s in Slip for n in range(arguments.players)])
            for name, preset in PRESETS.items()
        },
    }
    flagged = max(result["careless_flagged"], result["guessers_flagged"])
    finds = (result["found"] or 0) >= FOUND_BAR and result["second_habit"] <= SECOND_BAR
    return result | {"passed": finds and flagged <= FLAGGED_BAR}


def lines(result: dict[str, Any]) -> Iterator[str]:
    yield f"Percentages of simulated children, each with {TRIES} first tries"
    yield f"{'Sums':<16}{f'Showed {OFTEN_ENOUGH}+':>12}{'Then found':>12}{'Second habit':>14}"
    for name, row in {"mixed": result, **result["in_games"]}.items():
        yield f"{name:<16}{row['shown']:>12}{row['found']!s:>12}{row['second_habit']:>14}"
    yield f"Careless children flagged: {result['careless_flagged']}"
    yield f"Guessers flagged: {result['guessers_flagged']}"
    yield "Every bar is met." if result["passed"] else "A bar is missed."


def summary(cases: Sequence[Case]) -> dict[str, Any]:
    shown = [case for case in cases if case.shown >= OFTEN_ENOUGH]
    return {
        "children": len(cases),
        "shown": _percent([case.shown >= OFTEN_ENOUGH for case in cases]),
        "found": _percent([case.planted in case.named for case in shown]) if shown else None,
        "second_habit": _percent([bool(case.named - {case.planted}) for case in cases]),
    }


def with_habit(habit: Slip, number: int) -> Case:
    def answer(asked: Sum, random: Random) -> int:
        habitual = sorted(answers_from(habit, asked))
        if habitual and random.randrange(100) < HABIT_SHOWS_PERCENT:
            return random.choice(habitual)
        return _carelessly(number)(asked, random)

    return _case(habit, _mixed(f"{habit}/{number}", answer))


def careless(number: int) -> list[Pair]:
    return _mixed(f"careless/{number}", _carelessly(number))


def guesser(number: int) -> list[Pair]:
    return _mixed(f"guesser/{number}", GUESSES[number % len(GUESSES)])


def playing(preset: Preset, habit: Slip, number: int) -> Case:
    """Through the engine, lesson after lesson, until they have made enough first tries."""
    others = [SimulatedChild()] * (preset.table_size - 1)
    table = [SimulatedChild(slip_percent=CARELESS_PERCENT, habit=habit), *others]
    pairs: list[Pair] = []
    while len(pairs) < TRIES:
        seed = f"{habit}/{number}/{len(pairs)}"
        game, options, rounds = catalog.find(preset.game), preset.options, preset.rounds
        tries = first_tries(game, options, rounds, table, lesson_ms=LESSON_MS, seed=seed)
        pairs += [(attempt.sum, attempt.said) for attempt in tries[0]]
    return _case(habit, pairs[:TRIES])


def _carelessly(number: int) -> Answerer:
    stray = STRAYS[number % len(STRAYS)]
    return lambda asked, random: (
        stray(asked, random) if random.randrange(100) < CARELESS_PERCENT else asked.value
    )


def _mixed(seed: str, answer: Answerer) -> list[Pair]:
    random = Random(seed)
    sums = [random.choice(KINDS_OF_SUM)(random.randint) for _ in range(TRIES)]
    return [(asked, answer(asked, random)) for asked in sums]


def _case(planted: Slip, pairs: list[Pair]) -> Case:
    return Case(planted, sum(planted in slips(*pair) for pair in pairs), habits(pairs))


def _percent(marks: list[bool]) -> float:
    return round(100 * sum(marks) / len(marks), 1)
