"""The tutorials, and which one a session needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from classroom.assignments.models import Assignment, GameName
from classroom.play.tutorials import arithmetic, snap
from classroom.play.tutorials.script import Script, Stage
from games.arithmetic.hands import LEVELS


@dataclass(frozen=True)
class Tutorial:
    name: str  # stored in `TutorialOffer`
    game: GameName
    options: Mapping[str, Any]
    script: Callable[[Stage], Script]

    def options_for(self, assignment: Assignment | None) -> dict[str, Any]:
        """A session's tutorial teaches only what that session will use."""
        theirs = assignment.options if assignment else {}
        return {**self.options, **{name: theirs[name] for name in FOLLOWED if name in theirs}}


FOLLOWED = ("neighbour_check", "no_negatives", "deck", "addition_only", "check_at_once")

TUTORIALS = {
    tutorial.name: tutorial
    for tutorial in (
        *(
            Tutorial(f"level-{level}", GameName.ARITHMETIC, {"level": level}, arithmetic.script)
            for level in LEVELS
        ),
        Tutorial(
            "simplified", GameName.SNAP, {"simplified": True, "check_at_once": True}, snap.script
        ),
        Tutorial("race", GameName.SNAP, {"simplified": False}, snap.script),
    )
}


def tutorial_for(assignment: Assignment) -> Tutorial:
    options = assignment.options
    if assignment.game == GameName.SNAP:
        return TUTORIALS["simplified" if options["simplified"] else "race"]
    return TUTORIALS[f"level-{options['level']}"]
