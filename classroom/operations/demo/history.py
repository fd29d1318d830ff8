"""The weeks of lessons that the demo's reports show."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from classroom.assignments.actions import create_assignment
from classroom.assignments.models import GameName, PlayAs
from classroom.assignments.presets import GENTLE_ARITHMETIC, GENTLE_SNAP, name_for
from classroom.operations.demo import lesson
from classroom.operations.demo.school import player
from classroom.people.access import students_ever_in, teachers_of
from classroom.people.models import Enrolment, School, SchoolClass
from classroom.play import flow
from games.chance import Dice

MATHS_BEGINS = time(9, 30)


@dataclass(frozen=True)
class Planned:
    weeks_ago: int
    game: GameName
    options: dict[str, Any]
    rounds: int
    absent: tuple[str, ...] = ()
    called_away: str = ""
    minutes: int = 30
    play_as: PlayAs = PlayAs.ALONE


# Every move is played through the referee at first start, so each round here costs start-up time.
PLANS = {
    "Robins": (
        Planned(4, GameName.SNAP, GENTLE_SNAP | {"deck": "within-10"}, 1, absent=("Mina", "Dev")),
        Planned(3, GameName.SNAP, GENTLE_SNAP, 1, absent=("Mina",)),
        Planned(2, GameName.ARITHMETIC, GENTLE_ARITHMETIC, 2, absent=("Mina",)),
        Planned(1, GameName.ARITHMETIC, {"no_negatives": True}, 2, ("Mina", "Leo"), "Ben"),
    ),
    "Otters": (
        Planned(4, GameName.SNAP, GENTLE_SNAP, 1, play_as=PlayAs.TEAMS),
        Planned(3, GameName.ARITHMETIC, {"level": 2}, 2),
        Planned(2, GameName.SNAP, {}, 2, absent=("Sam",)),
        Planned(1, GameName.ARITHMETIC, {"level": 2}, 5, absent=("Tilly",), minutes=5),
    ),
    "Kestrels": (
        Planned(4, GameName.SNAP, {"deck": "tens"}, 2),
        Planned(3, GameName.ARITHMETIC, {"level": 2}, 2, play_as=PlayAs.PARTNERS),
        Planned(2, GameName.ARITHMETIC, {"level": 3}, 2, absent=("Arlo",)),
        Planned(1, GameName.SNAP, {"check_at_once": True}, 2),
    ),
}
# Given name, and how many weeks ago.
JOINED = {"Mina": 0}
LEFT = {"Tilly": 1}


def play(school: School, now: datetime) -> None:
    today = now.astimezone(school.zone).date()
    enrolments = Enrolment.objects.filter(school_class__school=school)
    for name, weeks_ago in JOINED.items():
        enrolments.filter(user__given_name=name).update(starts_on=_monday(today, weeks_ago))
    for name, weeks_ago in LEFT.items():
        enrolments.filter(user__given_name=name).update(ends_on=_monday(today, weeks_ago))
    for weekday, school_class in enumerate(school.classes.order_by("pk"), start=1):
        for planned in PLANS[school_class.name]:
            day = _monday(today, planned.weeks_ago) + timedelta(days=weekday)
            _teach(school_class, planned, datetime.combine(day, MATHS_BEGINS, school.zone))


def _monday(today: date, weeks_ago: int) -> date:
    return today - timedelta(weeks=weeks_ago, days=today.weekday())


def _teach(school_class: SchoolClass, planned: Planned, begins: datetime) -> None:
    students = {student.given_name: student for student in students_ever_in(school_class)}
    present = [student for name, student in students.items() if name not in planned.absent]
    assignment = create_assignment(
        school_class,
        teachers_of(school_class).get(),
        game=planned.game,
        options=planned.options,
        preset=name_for(planned.game, planned.options),
        rounds=planned.rounds,
        table_size=3 if len(present) <= 6 else 4,
        play_as=planned.play_as,
        now=begins,
    )
    arriving = Dice(str(begins)).shuffled("arrivals", present)
    bell = begins + timedelta(minutes=planned.minutes)
    lesson.play(
        assignment,
        {student: player(student) for student in arriving},
        bell=bell,
        called_away=students.get(planned.called_away),
    )
    flow.end_session(assignment.pk, bell)
