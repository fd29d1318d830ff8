"""What reading a file gives, and how a person corrects it."""

from dataclasses import dataclass, field
from typing import TypedDict

from django.db import models
from django.utils.translation import gettext_lazy as _

from classroom.rosters.roster import Roster


class Field(models.TextChoices):
    """What a class list's column can hold."""

    FULL_NAME = "full_name", _("Whole name")
    GIVEN_NAME = "given_name", _("First name")
    FAMILY_NAME = "family_name", _("Last name")
    CLASS = "class", _("Class")
    GRADE = "grade", _("Year or grade")
    SCHOOL = "school", _("School")
    ID = "id", _("Student id")
    ROLE = "role", _("Role")
    EMAIL = "email", _("Email")


class NameOrder(models.TextChoices):
    """How a whole name is written."""

    USUAL = "usual", _("“Ana Ruiz” or “Ruiz, Ana”")
    GIVEN_FIRST = "given_first", _("First name first, even before a comma")
    FAMILY_FIRST = "family_first", _("Last name first, even with no comma")


class Mapping(TypedDict, total=False):
    """How to read a class list. A key that is given answers its question; the rest are guessed.

    To change sheet, give `sheet` alone, since the other keys describe the old one.
    """

    # A Field's value for each column in turn, or "" to leave the column out.
    columns: list[str]
    # Whether the first row, after any title, is headings.
    header: bool
    # A NameOrder's value.
    name_order: str
    # One of `Reading.sheets`.
    sheet: str


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str
    # Empty for a column of private things, such as passwords or birth dates.
    samples: tuple[str, ...]
    field: Field | None


@dataclass
class Reading:
    """One with `questions` must not be applied: its roster is a guess, or is empty."""

    roster: Roster
    format: str
    # Blank unless it had to be guessed.
    encoding: str = ""
    # The rest are for class lists only.
    columns: list[Column] = field(default_factory=list)
    mapping: Mapping = field(default_factory=Mapping)
    questions: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
