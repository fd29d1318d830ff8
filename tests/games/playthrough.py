"""Rounds written out as text, which pin what each rules version does.

Only the first lines (the set-up) and the lines that start with ">" (the moves) are read back.
The rest is what the engine made of them. To record another:

    python -m tests.games.playthrough GAME SEED [OPTION=JSON ...]
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from games import catalog, codec
from games.engine import Actor, Entrant, Move, Strength
from tests.games import random_play
from tests.games.tables import Table

FOLDER = Path(__file__).parent / "playthroughs"


def read(text):
    """The table at the deal, and the moves to play on it."""
    lines = text.splitlines()
    head = {}
    for line in lines[: lines.index("")]:
        name, value = line.split(": ", 1)
        head[name] = json.loads(value)
    seats = [
        Entrant(seat["bot"] and Strength(seat["bot"]), seat["total"]) for seat in head["seats"]
    ]
    table = Table(
        head["game"], seats, head["seed"], head["round"], head["version"], **head["options"]
    )
    moves = []
    for line in lines:
        if line.startswith(">"):
            _, at, by, seat, kind, data = line.split(maxsplit=5)
            seat = None if seat == "-" else int(seat)
            moves.append(Move(kind, seat, json.loads(data), int(at), Actor(by)))
    return table, moves


def write(table, moves):
    """Play the moves from the deal, noting each one's facts and what it changed for each seat."""
    setup = table.setup
    head = {
        "game": table.game.name,
        "version": table.game.version,
        "options": asdict(setup.options),
        "seats": [asdict(seat) for seat in setup.seats],
        "seed": setup.seed,
        "round": setup.number,
    }
    lines = [f"{name}: {json.dumps(value)}" for name, value in head.items()] + [""]
    seen = {}
    lines += _changes(table, seen)
    for move in moves:
        seat = "-" if move.seat is None else move.seat
        lines.append(f"> {move.at} {move.by} {seat} {move.kind} {json.dumps(move.data)}")
        for fact in table.apply(move):
            details = " ".join(f"{k}={json.dumps(v)}" for k, v in codec.to_json(fact).items())
            lines.append(f"    {type(fact).__name__} {details}")
        lines += _changes(table, seen)
    return "\n".join(lines) + "\n"


def _changes(table, seen):
    describe = {"arithmetic": _arithmetic, "snap": _snap}[table.game.name]
    now = dict(describe([table.view(seat) for seat in table.seats]))
    now["time-out"] = table.game.rules.deadline(table.state)
    lines = [f"    {name}: {text or '-'}" for name, text in now.items() if seen.get(name) != text]
    seen.update(now)
    return lines


def _words(*words):
    return " ".join(str(word) for word in words if word) or None


def _arithmetic(views):
    table = views[0]
    turn = table.turn is not None and f"(seat {table.turn}{', last lap' * table.last_lap})"
    yield "phase", _words(table.phase, turn)
    yield "face up", table.face_up
    for view in views:
        seat, asking, neighbour, result = view.seat, view.asking, view.neighbour, view.result
        yield f"seat {seat} holds", _words(*view.hand)
        yield (
            f"seat {seat} is asked",
            asking and _words(f"{asking.name} = {asking.sum}", asking.turned_round and "against"),
        )
        yield f"seat {seat} checks", neighbour and f"seat {neighbour.seat}'s {neighbour.claim}"
        yield (
            f"seat {seat} is shown",
            result and _words(f"totals {result.totals}", result.star and "and a star"),
        )


def _snap(views):
    def faces(cards):
        return _words(*(f"{'wild' if c.value is None else c.value}#{c.id}" for c in cards))

    marks = {True: "right", False: "wrong", None: "unmarked"}
    yield "winners", _words(*(f"seat {seat}" for seat in views[0].winners))
    for view in views:
        seat, target = view.seat, view.target
        yield f"seat {seat} holds", faces(view.hand)
        yield f"seat {seat} wants", target and f"{target.value}#{target.id}"
        yield f"seat {seat} has", _words(*(marks[e.right] for e in view.equations if e.held))
        yield f"seat {seat} is told", _words(view.outcome)
        yield f"seat {seat} is paused until", view.paused_until or None
        yield f"seat {seat} is hinted", None if view.hint is None else faces(view.hint) or "discard"


def record(name, seed, *settings):
    game = catalog.find(name)
    options = {key: json.loads(value) for key, value in (pair.split("=") for pair in settings)}
    played = random_play.play(game, seed, **options).table
    setup = played.setup
    table = Table(name, setup.seats, setup.seed, setup.number, **asdict(setup.options))
    path = FOLDER / f"{name}-v{game.version}-{seed}.txt"
    # Never over an old one: a change to what it shows needs a new rules version.
    with path.open("x", encoding="utf-8") as file:
        file.write(write(table, played.log))
    return path


if __name__ == "__main__":
    print(record(*sys.argv[1:]))
