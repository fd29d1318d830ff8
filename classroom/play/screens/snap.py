"""What Snap It Up's templates need beyond the view."""

from itertools import zip_longest
from typing import Any

from games.snap.state import CALLS
from games.snap.view import View

# A guesser may have dozens of wrong equations, and would learn nothing from dozens of pictures.
MOST_WORKED_ANSWERS = 3


def present(view: View, clock_ms: int) -> dict[str, Any]:
    held = [equation for equation in view.equations if equation.held]
    wrong = {made.sum: made.target for made in view.equations if made.right is False}
    mistakes = [{"sum": spelled, "said": target} for spelled, target in wrong.items()]
    return {
        "mistakes": mistakes[-MOST_WORKED_ANSWERS:] if view.finished else [],
        "has_result": view.finished,
        "on_table": not view.finished,
        "calls": list(zip_longest(CALLS, held)),
        "next_call": CALLS[min(len(held), len(CALLS) - 1)],
        "last_equation": view.equations[-1] if view.equations else None,
        "pause_ms": max(0, view.paused_until - clock_ms),
    }
