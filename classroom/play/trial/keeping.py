"""A run is kept in the teacher's sign-in and nowhere else, so no report can find it."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from datetime import datetime

from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.contrib.sessions.exceptions import SessionInterrupted

from classroom.assignments import audience
from classroom.assignments.models import Assignment, GameName
from classroom.people.sessions import SessionStore
from classroom.play.trial.run import Run, Terms
from games import catalog
from games.arithmetic.hands import LEVELS
from games.snap.decks import DECKS

KEY = "trials"
# The sign-in is read with every request, so it mustn't grow with every session tried.
MOST_KEPT = 3


def choices(assignment: Assignment) -> dict[str, Terms]:
    """The session's own level or deck, then any others that its children have, by its name."""
    game = catalog.find(assignment.game)
    invited = list(audience.invited(assignment).values_list("pk", flat=True))
    field, order = ("level", LEVELS) if game.name == GameName.ARITHMETIC else ("deck", tuple(DECKS))
    theirs = sorted(
        audience.options_by_student(assignment, invited).values(),
        key=lambda options: order.index(getattr(game.options(options), field)),
    )
    found: dict[str, Terms] = {}
    for options in (assignment.options, *theirs):
        shape = (assignment.rounds, assignment.table_size, assignment.bot_strength)
        name = str(getattr(game.options(options), field))
        found.setdefault(name, Terms(game.name, game.version, options, *shape))
    return found


@contextmanager
def held(
    session: SessionBase, assignment: Assignment, now: datetime, *, afresh: Terms | None = None
) -> Iterator[Run]:
    """The run as of now, saved afterwards. The bots' moves and the teacher's take turns at it."""
    assert isinstance(session, SessionStore)
    now_ms, name = int(now.timestamp() * 1000), str(assignment.pk)
    allowed = list(choices(assignment).values())
    try:
        with session.locked():
            runs = deepcopy(session.get(KEY, {}))
            kept = runs.pop(name, None)
            terms = next((one for one in allowed if kept and vars(one) == kept["terms"]), None)
            if terms and not afresh:
                run = Run.from_json(terms, kept)
            else:
                run = Run.start(afresh or allowed[0], now_ms)
            run.catch_up(now_ms)
            yield run
            session[KEY] = dict([*runs.items(), (name, run.to_json())][-MOST_KEPT:])
    except UpdateError:
        raise SessionInterrupted("Signed out in another tab.") from None


def resume(
    session: SessionBase, assignment: Assignment, now: datetime, *, afresh: Terms | None = None
) -> Run:
    with held(session, assignment, now, afresh=afresh) as run:
        return run
