"""Cleans one cell for the field that will hold it. A ValidationError says why it can't be."""

import re
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from classroom.people.names import sort_key, tidy
from classroom.people.typed_names import check_name, split_name
from classroom.rosters.readers.faults import shown

CLASS_NAME_LENGTH = 100
SCHOOL_NAME_LENGTH = 200
GRADE_LENGTH = 16
EMAIL_LENGTH = 254
ID_LENGTH = 255
# Longer than any field, and short enough to tidy a million times.
CELL_LENGTH = 300

# How exports keep Excel from dropping leading zeros.
TEXT_FORMULA = re.compile(r'="(.*)"')
ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
SPREADSHEET_ERROR = re.compile(r"#(?:N/[AD]|[¡¿]?[A-Z/0]+[!?])")
# What is left of accents that were saved in one encoding and opened in another.
GARBLED = re.compile(
    "[\ufffd¿¡†‡‰™¾§©®¯±\u02c6\u02dc\u2039\u203a]|[a-z][ŽŒŠŸ?\u2014]|[ÃÂ][^\x00-\x7f]"
)
NOTHING = {"-", "--", "–", "\u2014", "N/A", "n/a", "#N/A", "NULL"}

NUMBERED_GRADE = re.compile(
    r"(?:grade|grado|gr|g)?0?(\d|1[0-3])(?:st|nd|rd|th|o|ro|er|do|to)?"
    r"(?:grade|grado|(?:de)?primaria|ep)?"
)
NUMBERED_YEAR = re.compile(r"(?:year|yr|y)0?(\d|1[0-4])")
NAMED_GRADES = {
    name: grade
    for grade, names in {
        "PK": "pk prek prekindergarten preschool pr -1",
        "TK": "tk transitionalkindergarten",
        "K": "k kg kn kinder kindergarten gradek 0 00",
        "Nursery": "nursery",
        "Reception": "r rec reception yearr",
        "1": "first firstgrade primero",
        "2": "second secondgrade segundo",
        "3": "third thirdgrade tercero",
        "4": "fourth fourthgrade cuarto",
        "5": "fifth fifthgrade quinto",
        "6": "sixth sixthgrade sexto",
        "": "other ungraded ug",
    }.items()
    for name in names.split()
}


def clean(cell: str) -> str:
    cell = cell.strip()[:CELL_LENGTH]
    # Most cells are plain, and tidying is most of the time that a district's file takes.
    if not (cell.isascii() and cell.isprintable()) or "  " in cell:
        cell = tidy(cell)
    if formula := TEXT_FORMULA.fullmatch(cell):
        cell = formula[1].strip()
    return "" if cell in NOTHING else cell


def person_name(given_name: str, family_name: str) -> tuple[str, str]:
    """Someone with a single name may have it in either column."""
    given_name, family_name = clean(given_name), clean(family_name)
    if not given_name:
        given_name, family_name = family_name, ""
    if not given_name:
        raise ValidationError(_("The name is missing."))
    for part in (given_name, family_name):
        if SPREADSHEET_ERROR.fullmatch(part):
            raise ValidationError(
                _("“%(cell)s” is a formula’s error, not a name.") % {"cell": part}
            )
    try:
        check_name(given_name, family_name)
    except ValidationError as error:
        raise _about(f"{given_name} {family_name}", error) from None
    return given_name, family_name


def whole_name(cell: str, family_first: bool | None) -> tuple[str, str]:
    try:
        parts = split_name(cell, family_first)
    except ValidationError as error:
        raise _about(cell, error) from None
    return person_name(*parts)


def garbling(given_name: str, family_name: str) -> str:
    """A warning with a place for the name, or blank if its letters look right."""
    if not GARBLED.search(f"{given_name} {family_name}"):
        return ""
    return _("The name “%(name)s” looks garbled. Saving the file as “CSV UTF-8” may mend it.")


def _about(cell: str, error: ValidationError) -> ValidationError:
    return ValidationError(
        _("“%(cell)s”: %(problem)s") % {"cell": shown(cell), "problem": error.message}
    )


def identifier(cell: str) -> str:
    value = clean(cell)
    # A whole number that has been through a tool which makes every number a decimal.
    if value.endswith(".0") and value[:-2].isdigit():
        return value[:-2]
    if len(value) > ID_LENGTH:
        raise ValidationError(_("“%(cell)s” is too long for an id.") % {"cell": shown(value)})
    if ROUNDED_NUMBER.fullmatch(value):
        raise ValidationError(
            _("A spreadsheet has rounded the id “%(cell)s”. Export it again, with ids as text.")
            % {"cell": value}
        )
    return value


def email(cell: str) -> str | None:
    """None if the cell holds something that isn't an address."""
    address = clean(cell).lower()
    if address:
        try:
            validate_email(address)
        except ValidationError:
            return None
    return address if len(address) <= EMAIL_LENGTH else None


def shortened(name: str, length: int) -> str:
    return name if len(name) <= length else Truncator(name).chars(length)[:length]


def grade(cell: str) -> str | None:
    """Of several, the first. One that we don't know is kept as written, or None if too long."""
    first = clean(cell).split(",")[0].strip()
    known = known_grade(first)
    if known is not None:
        return known
    return first if len(first) <= GRADE_LENGTH else None


@lru_cache(maxsize=256)
def known_grade(written: str) -> str | None:
    spelling = re.sub(r"(?:\.0+)?(?:e\+0+)?$|[ .°]|(?<=[a-z])-", "", sort_key(written))
    if spelling in NAMED_GRADES:
        return NAMED_GRADES[spelling]
    if numbered := NUMBERED_GRADE.fullmatch(spelling):
        return NAMED_GRADES.get(numbered[1], numbered[1])
    # England's Year 3 is not America's grade 3, so it keeps its word.
    year = NUMBERED_YEAR.fullmatch(spelling)
    return f"Year {year[1]}" if year else None
