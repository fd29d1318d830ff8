"""A tutorial in progress. Its moves are kept in the sign-in's session and played again each time.

The engine's facts are dropped, so there is nothing for a report to find.
"""

from contextlib import suppress

from django.contrib.sessions.backends.base import SessionBase

from classroom.assignments.models import Assignment
from classroom.play.tutorials.catalog import Tutorial
from classroom.play.tutorials.script import CHILD, GO_ON, Stage
from games import catalog
from games.engine import Move, Refused

# Only endless wrong equations get this far. Starting again keeps the session small.
MOST_MOVES = 100


def start(session: SessionBase, tutorial: Tutorial, assignment: Assignment | None) -> None:
    """From the beginning. `assignment` is the game to go on to."""
    session[_key(tutorial)] = {
        "assignment": assignment and assignment.pk,
        "options": dict(tutorial.options),
        "moves": [],
    }


class Run:
    def __init__(
        self, session: SessionBase, tutorial: Tutorial, assignment: Assignment | None
    ) -> None:
        kept = session.get(_key(tutorial))
        if kept is None or kept["assignment"] != (assignment and assignment.pk):
            start(session, tutorial, assignment)
        self._session, self.tutorial = session, tutorial
        self._kept = session[_key(tutorial)]
        self.assignment_id: int | None = self._kept["assignment"]
        self._rewind()
        # After an upgrade the script may differ: the child carries on from where it does.
        with suppress(Refused):
            for kind, data, move_id in self._kept["moves"]:
                self._advance(Move(kind, data=data, id=move_id))

    def play(self, move: Move, position: int) -> None:
        """`position` is how many moves the sender had seen made. Raises `Refused`."""
        if any(made.id == move.id for made in self.moves):
            raise Refused("repeated")
        if position != len(self.moves):
            raise Refused("off_script")
        self._advance(move)
        if len(self.moves) > MOST_MOVES:
            self._rewind()
        moves = [[made.kind, made.data, made.id] for made in self.moves]
        self._session[_key(self.tutorial)] = self._kept | {"moves": moves}

    def _rewind(self) -> None:
        game = catalog.find(self.tutorial.game)
        self.stage = Stage(game, game.options(self._kept["options"]))
        self.moves: list[Move] = []
        self._script = self.tutorial.script(self.stage)
        self.step = next(self._script)

    def _advance(self, move: Move) -> None:
        if not self.step.allows(move):
            raise Refused("off_script")
        if move.kind == GO_ON:
            move.unpack()
        else:
            self.stage.play(CHILD, move.kind, move.data)
        self.moves.append(move)
        self.step = self._script.send(move)


def _key(tutorial: Tutorial) -> str:
    return f"tutorial:{tutorial.name}"
