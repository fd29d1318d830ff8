"""What a file or an LMS says, in one shape. Readers make a Roster, and the planner takes it.

It holds only what Tallyhand keeps. A `key` joins records within one roster. It is the source's
own id when `Roster.source` is set, and otherwise means nothing outside this roster.
"""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum


class Refusal(Exception):
    """The file can't be used. The message gives the cause, and the row where there is one."""


class Part(StrEnum):
    SCHOOLS = "schools"
    CLASSES = "classes"
    PEOPLE = "people"
    ENROLMENTS = "enrolments"


class Kind(StrEnum):
    STUDENT = "student"
    TEACHER = "teacher"


@dataclass(frozen=True, slots=True)
class SchoolRecord:
    key: str
    name: str
    gone: bool = False


@dataclass(frozen=True, slots=True)
class ClassRecord:
    key: str
    name: str
    # Blank in a class list that names no school.
    school_key: str = ""
    grade: str = ""
    gone: bool = False


@dataclass(frozen=True, slots=True)
class PersonRecord:
    """A student and a teacher may share a key."""

    kind: Kind
    key: str
    given_name: str
    family_name: str = ""
    school_key: str = ""
    grade: str = ""
    email: str = ""
    # A class list's own id for the child, if it has such a column.
    list_id: str = ""
    enabled: bool = True
    gone: bool = False


@dataclass(frozen=True, slots=True)
class EnrolmentRecord:
    """`ends_on` is exclusive. A delta's removal may carry only `key` and `gone`."""

    kind: Kind
    person_key: str
    class_key: str
    key: str = ""
    starts_on: date | None = None
    ends_on: date | None = None
    gone: bool = False


@dataclass
class Roster:
    # "oneroster", "clever", or blank for a class list.
    source: str = ""
    schools: list[SchoolRecord] = field(default_factory=list)
    classes: list[ClassRecord] = field(default_factory=list)
    people: list[PersonRecord] = field(default_factory=list)
    enrolments: list[EnrolmentRecord] = field(default_factory=list)
    # Changes to people whose role a delta doesn't give, once for each Kind. Each applies only if
    # someone of that kind and key is already known, and its `school_key` is blank.
    amendments: list[PersonRecord] = field(default_factory=list)
    # Parts that are the whole truth: a known record that they lack has left.
    complete: frozenset[Part] = frozenset()
    warnings: list[str] = field(default_factory=list)
