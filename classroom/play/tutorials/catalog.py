"""The tutorials, and which one a session needs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from classroom.assignments import audience
from classroom.assignments.models import Assignment, GameName
from classroom.people.models import User
from classroom.play.tutorials import arithmetic, snap
from classroom.play.tutorials.script import Script, Stage
from games.arithmetic.hands import LEVELS


@dataclass(frozen=True)
class Tutorial:
    name: str  # stored in `TutorialOffer`
    game: GameName
    options: Mapping[str, Any]
    script: Callable[[Stage], Script]

    def options_for(self, theirs: Mapping[str, Any]) -> dict[str, Any]:
        """A session's tutorial teaches only what the child will use in it."""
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


def tutorial_for(assignment: Assignment, company: Sequence[User]) -> Tutorial:
    """With the options that these children will play with."""
    options = audience.options_at_device(assignment, company)
    if assignment.game == GameName.SNAP:
        tutorial = TUTORIALS["simplified" if options["simplified"] else "race"]
    else:
        tutorial = TUTORIALS[f"level-{options['level']}"]
    return replace(tutorial, options=tutorial.options_for(options))
