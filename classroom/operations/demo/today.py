"""The open sessions in which a visitor plays as the demo's child.

A table waits for classmates who have yet to arrive, and simulated ones never would. So they have
all played already: the visitor is the last to come, and is dealt in with bots at once.
"""

from datetime import datetime, time, timedelta

from classroom.assignments.actions import create_assignment
from classroom.assignments.models import Assignment, GameName, Way
from classroom.assignments.presets import GENTLE_SNAP, PRESETS, name_for
from classroom.operations.demo import lesson
from classroom.operations.demo.school import Cast, player
from classroom.people.access import students_in
from classroom.play import flow

OPTIONS = {GameName.ARITHMETIC: {"no_negatives": True}, GameName.SNAP: GENTLE_SNAP}
ROUNDS = 2
TABLE_SIZE = 3
OPENED_AGO = timedelta(minutes=30)

HOMEWORK = PRESETS["arithmetic-6"]
HOMEWORK_SET_AGO, HOMEWORK_DUE_IN, HOMEWORK_DUE_AT = timedelta(days=1), timedelta(days=4), time(20)
# These classmates have made a start on it.
EARLY_BIRDS, EARLY_BIRDS_PLAYED = 2, timedelta(minutes=2)


def open_sessions(cast: Cast, now: datetime) -> None:
    unended = cast.school_class.assignments.filter(ended_at=None, practice_for=None)
    if not unended.filter(way=Way.OWN, due_at__gt=now).exists():
        _set_homework(cast, now)
    for game in OPTIONS:
        sessions = unended.filter(game=game, way=Way.TOGETHER)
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
        preset=name_for(game, OPTIONS[game]),
        rounds=ROUNDS,
        table_size=TABLE_SIZE,
        now=now - OPENED_AGO,
    )
    classmates = students_in(cast.school_class).exclude(pk=cast.child.pk)
    lesson.play(session, {student: player(student) for student in classmates}, bell=now)


def _set_homework(cast: Cast, now: datetime) -> None:
    zone, set_at = cast.school_class.school.zone, now - HOMEWORK_SET_AGO
    homework = create_assignment(
        cast.school_class,
        cast.teacher,
        game=HOMEWORK.game,
        options=HOMEWORK.options,
        preset=HOMEWORK.name,
        rounds=HOMEWORK.rounds,
        table_size=HOMEWORK.table_size,
        way=Way.OWN,
        due_at=datetime.combine(now.astimezone(zone) + HOMEWORK_DUE_IN, HOMEWORK_DUE_AT, zone),
        now=set_at,
    )
    classmates = students_in(cast.school_class).exclude(pk=cast.child.pk)[:EARLY_BIRDS]
    children = {student: player(student) for student in classmates}
    lesson.play(homework, children, bell=set_at + EARLY_BIRDS_PLAYED)
