"""Reads the list of children that a teacher types or pastes, one name a line."""

import re

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from classroom.people.models import NAME_LENGTH
from classroom.people.names import tidy

MOST_NAMES = 100
MOST_ERRORS_SHOWN = 5

NUMBER_OR_BULLET = re.compile(r"^\s*(?:\(?\d+(?:[.):\u3001\uff0e]|\s+[-–]|\s)|[-–*•·])\s*")
COMMA = re.compile("[,\uff0c\u3001\u060c]")
COMMA_BEFORE_SUFFIX = re.compile(r", ?(?=(?:Jr|Sr|II|III|IV)\.?(?:,|$))")
HEADING = re.compile(
    r"(?:(?:(?:first|last|given|family|full|student|pupil|fore|sur) ?)?names?[ ,]*)+"
    r"|(?:(?:nombres?(?: completo)?|apellidos?)(?: y |[ ,]*))+"
    r"|students?|pupils?|children|alumn[oa]s?|estudiantes?",
    re.IGNORECASE,
)


def read_names(text: str) -> list[tuple[str, str]]:
    """Each line's (given, family) name, or a ValidationError naming the lines to mend."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if tidy(line)]
    last_name_first = False
    if lines and HEADING.fullmatch(heading := tidy(lines[0][1])):
        last_name_first = heading.lower().startswith(("last", "family", "sur", "apellido"))
        del lines[0]
    if not lines:
        raise ValidationError(_("Type at least one name."))
    if len(lines) > MOST_NAMES:
        raise ValidationError(
            _("That is %(count)d names. Add up to %(most)d at a time.")
            % {"count": len(lines), "most": MOST_NAMES}
        )
    names, errors = [], []
    for number, line in lines:
        try:
            names.append(_read_line(line, last_name_first))
        except ValidationError as error:
            errors.append(
                _("Line %(number)d, “%(line)s”: %(problem)s")
                % {
                    "number": number,
                    "line": Truncator(tidy(line)).chars(40),
                    "problem": error.message,
                }
            )
    if errors:
        raise ValidationError(errors[:MOST_ERRORS_SHOWN])
    return names


def _read_line(line: str, last_name_first: bool) -> tuple[str, str]:
    # A heading orders spreadsheet cells, but people type "Ana Ruiz" under any heading.
    in_cells = "\t" in line.strip() and not COMMA.search(line)
    return split_name(line, True if last_name_first and in_cells else None)


def split_name(line: str, family_first: bool | None = None) -> tuple[str, str]:
    """The (given, family) name. Unless told, the family name is first only before a comma."""
    # Cells copied from a spreadsheet arrive with tabs between them.
    line = "\t".join(tidy(cell) for cell in line.split("\t"))
    line = NUMBER_OR_BULLET.sub("", line).replace('"', "").strip("\t ,;")
    line = COMMA_BEFORE_SUFFIX.sub(" ", line)
    if COMMA.search(line):
        parts = COMMA.split(line)
        family_first = family_first is not False
    elif "\t" in line:
        parts = line.split("\t")
    else:
        # Only one word is surely not part of a last name, which the class list must hide.
        parts = line.rsplit(maxsplit=1) if family_first else line.split(maxsplit=1)
    parts = [part for part in map(tidy, parts[:: -1 if family_first else 1]) if part]
    if len(parts) > 2 or ";" in line:
        raise ValidationError(_("put one name on each line."))
    given_name, family_name = [*parts, "", ""][:2]
    check_name(given_name, family_name)
    return given_name, family_name


def check_name(given_name: str, family_name: str) -> None:
    if "@" in given_name + family_name or not any(map(str.isalpha, given_name)):
        raise ValidationError(_("this doesn’t look like a name."))
    if max(len(given_name), len(family_name)) > NAME_LENGTH:
        raise ValidationError(_("this is too long for a name."))
