"""The demo's school and its people, all invented."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from classroom.operations.demo.child import SimulatedChild
from classroom.people.actions.children import add_children
from classroom.people.actions.classes import create_class
from classroom.people.actions.schools import create_district, create_school
from classroom.people.actions.staff import create_staff
from classroom.people.models import ExternalId, Role, School, SchoolClass, User

NAME = "Maple Lane Primary (simulated)"
TIME_ZONE = "Europe/London"
TERM_SO_FAR = timedelta(weeks=6)
# The cast is found again by external id, since a visitor may rename anyone.
SOURCE = "demo"

SURE = SimulatedChild(slip_percent=3, overlook_percent=8, time_percent=75)
STEADY = SimulatedChild(slip_percent=11, overlook_percent=20, time_percent=100)
CAREFUL = SimulatedChild(slip_percent=6, overlook_percent=20, time_percent=160)
HASTY = SimulatedChild(slip_percent=26, overlook_percent=35, time_percent=60)
UNSURE = SimulatedChild(slip_percent=42, overlook_percent=40, time_percent=170)

# Each class's grade, teacher and children. A visitor plays as the first child of the first.
CLASSES = {
    "Robins": (
        "Year 2",
        "Hannah Whitlock",
        {
            "Amara Osei": STEADY,
            "Ben Carter": HASTY,
            "Chloe Nguyen": SURE,
            "Dev Patel": STEADY,
            "Élodie Martin": CAREFUL,
            "Finn Gallagher": UNSURE,
            "Grace Adeyemi": SURE,
            "Hamza Iqbal": STEADY,
            "Isla Murray": STEADY,
            "Jakub Nowak": CAREFUL,
            "Keira Doyle": UNSURE,
            "Leo Rossi": STEADY,
            "Mina Haddad": STEADY,
        },
    ),
    "Otters": (
        "Year 4",
        "Daniel Mensah",
        {
            "Nia Campbell": SURE,
            "Oscar Lindqvist": HASTY,
            "Priya Sharma": STEADY,
            "Quinn Fletcher": UNSURE,
            "Rosa Alvarez": CAREFUL,
            "Sam Okoro": STEADY,
            "Tilly Brooks": STEADY,
            "Umar Farouk": SURE,
        },
    ),
    "Kestrels": (
        "Year 6",
        "Ruth Kaplan",
        {
            "Vera Popescu": SURE,
            "Will Thornton": HASTY,
            "Xin Zhao": STEADY,
            "Yusuf Demir": CAREFUL,
            "Zara Hussain": SURE,
            "Arlo Bennett": UNSURE,
        },
    ),
}
_PLAYERS = {name: child for *_, children in CLASSES.values() for name, child in children.items()}


@dataclass(frozen=True)
class Cast:
    """Whom a visitor can be, and the class that the teacher and the child share."""

    administrator: User
    teacher: User
    child: User
    school_class: SchoolClass


def exists() -> bool:
    return ExternalId.objects.filter(source=SOURCE).exists()


def create(now: datetime) -> School:
    school = create_school(create_district(NAME), NAME, TIME_ZONE)
    term_began = (now - TERM_SO_FAR).date()
    administrator = _staff(school, Role.ADMINISTRATOR, "Margaret Ellis")
    casts = []
    for name, (grade, teacher_name, children) in CLASSES.items():
        teacher = _staff(school, Role.TEACHER, teacher_name)
        school_class = create_class(school, name, teachers=[teacher], grade=grade)
        added = add_children(school_class, map(_split, children), starts_on=term_began)
        casts.append(Cast(administrator, teacher, added.new[0], school_class))

    ids = school.district.external_ids
    ids.create(source=SOURCE, value="class", school_class=casts[0].school_class)
    for part in ("administrator", "teacher", "child"):
        ids.create(source=SOURCE, value=part, user=getattr(casts[0], part))
    return school


def cast() -> Cast:
    def user(part: str) -> User:
        return User.objects.get(external_ids__source=SOURCE, external_ids__value=part)

    school_class = SchoolClass.objects.get(external_ids__source=SOURCE)
    return Cast(user("administrator"), user("teacher"), user("child"), school_class)


def player(student: User) -> SimulatedChild:
    return _PLAYERS.get(student.full_name, STEADY)


def _staff(school: School, role: Role, name: str) -> User:
    given_name, family_name = _split(name)
    return create_staff(
        school.district,
        school,
        role=role,
        given_name=given_name,
        family_name=family_name,
        email=f"{given_name}.{family_name}@demo.example",
    )


def _split(name: str) -> tuple[str, str]:
    given_name, family_name = name.split()
    return given_name, family_name
