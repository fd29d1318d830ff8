"""The open sessions in which a visitor plays as the demo's child.

A table waits for classmates who have yet to arrive, and simulated ones never would. So they have
all played already: the visitor is the last to come, and is dealt in with bots at once.
"""

from datetime import datetime, timedelta

from classroom.assignments.actions import create_assignment
from classroom.assignments.models import Assignment, GameName
from classroom.operations.demo import lesson
from classroom.operations.demo.history import GENTLE_SNAP
from classroom.operations.demo.school import Cast, player
from classroom.people.access import students_in
from classroom.play import flow

OPTIONS = {GameName.ARITHMETIC: {"no_negatives": True}, GameName.SNAP: GENTLE_SNAP}
ROUNDS = 2
TABLE_SIZE = 3
OPENED_AGO = timedelta(minutes=30)


def open_sessions(cast: Cast, now: datetime) -> None:
    for game in OPTIONS:
        sessions = cast.school_class.assignments.filter(game=game, ended_at=None, practice_for=None)
        if not any(_can_play(cast, session) for session in sessions):
            for session in sessions.filter(arrivals__student=cast.child):
                if not session.tables.filter(finished_at=None).exists():
                    flow.end_session(session.pk, now)
            _open(cast, game, now)


def _can_play(cast: Cast, session: Assignment) -> bool:
    if arrival := session.arrivals.filter(student=cast.child).first():
        return arrival.table is None or arrival.table.finished_at is None
    to_come = students_in(cast.school_class).exclude(arrivals__assignment=session)
    return list(to_come) == [cast.child]


def _open(cast: Cast, game: GameName, now: datetime) -> None:
    session = create_assignment(
        cast.school_class,
        cast.teacher,
        game=game,
        options=OPTIONS[game],
        rounds=ROUNDS,
        table_size=TABLE_SIZE,
        now=now - OPENED_AGO,
    )
    classmates = students_in(cast.school_class).exclude(pk=cast.child.pk)
    lesson.play(session, {student: player(student) for student in classmates}, bell=now)
