"""Reads a class list's rows, wherever they came from, into a roster."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.rosters.readers import headings, limits, values
from classroom.rosters.readers.faults import RowRefusal, Warnings, shown
from classroom.rosters.readers.layout import ROWS_LOOKED_AT, Layout, work_out
from classroom.rosters.readers.reading import Field, Mapping, NameOrder, Reading
from classroom.rosters.readers.text import Row
from classroom.rosters.roster import (
    ClassRecord,
    EnrolmentRecord,
    Kind,
    PersonRecord,
    Refusal,
    Roster,
    SchoolRecord,
)

NO_CELLS = dict.fromkeys(Field, "")
NO_ID_YET = {"", "tbc", "tba", "tbd", "na", "none", "null", "new", "unknown", "pending", "nuevo"}
FAMILY_FIRST = {NameOrder.USUAL: None, NameOrder.GIVEN_FIRST: False, NameOrder.FAMILY_FIRST: True}


class WrongColumn(RowRefusal):
    """A fault that another choice of columns might mend."""


def read_rows(
    rows: Iterator[Row], label: str, mapping: Mapping, keep_student_emails: bool
) -> Reading:
    head = [
        Row(row.number, row.cells[: limits.COLUMNS])
        for row in islice(rows, ROWS_LOOKED_AT)
        if "".join(row.cells[: limits.COLUMNS]).strip()
    ]
    if not head:
        raise _no_names()
    if {"sourcedid", "datelastmodified"} <= {headings.squashed(cell) for cell in head[0].cells}:
        raise Refusal(
            _("This is one file of a OneRoster export. Import the zip that holds them all.")
        )
    layout = work_out(head, mapping)
    reading = Reading(
        Roster(),
        label,
        columns=layout.columns,
        mapping=layout.mapping(),
        questions=layout.questions,
    )
    if question := _unusable(layout):
        reading.questions.append(question)
        return reading
    builder = _Builder(layout, keep_student_emails)
    try:
        reading.roster = builder.build(chain(head[layout.rows_above :], rows))
    except WrongColumn as fault:
        reading.questions.append(
            _("%(problem)s Is the right column chosen?") % {"problem": str(fault)}
        )
    if not reading.roster.people and not reading.questions:
        if not mapping:
            raise _no_names()
        reading.questions.append(_("Those columns hold no names. Which column does?"))
    return reading


def _no_names() -> Refusal:
    return Refusal(_("There are no names in this list."))


def _unusable(layout: Layout) -> str:
    if not layout.indexes(Field.FULL_NAME) and not layout.indexes(Field.GIVEN_NAME):
        return _("No column is marked as first names or whole names. Which one holds them?")
    if layout.indexes(Field.FULL_NAME) and (
        layout.indexes(Field.GIVEN_NAME) or layout.indexes(Field.FAMILY_NAME)
    ):
        return _("Should names come from the whole name, or from first and last names?")
    for field in Field:
        # Spanish lists give each of two surnames a column.
        if len(layout.indexes(field)) > 1 and field not in (Field.GIVEN_NAME, Field.FAMILY_NAME):
            return _("More than one column is marked “%(field)s”. Which is right?") % {
                "field": field.label
            }
    return ""


class _Builder:
    def __init__(self, layout: Layout, keep_student_emails: bool) -> None:
        self.layout = layout
        self.keep_student_emails = keep_student_emails
        self.indexes = {field: found for field in Field if (found := layout.indexes(field))}
        self.headings = {
            field: headings.squashed(layout.columns[found[0]].heading)
            for field, found in self.indexes.items()
            if field in headings.NAME_FIELDS
        }
        self.warnings = Warnings()
        self.schools: dict[str, SchoolRecord] = {}
        self.classes: dict[tuple[str, str], ClassRecord] = {}
        self.class_grades: dict[str, set[str]] = {}
        self.people: dict[tuple[Kind, str], PersonRecord] = {}
        self.enrolments: dict[EnrolmentRecord, None] = {}

    def build(self, rows: Iterator[Row]) -> Roster:
        for title in self.layout.doubtful_titles():
            self._leave_out(title)
        for row in rows:
            try:
                self._add(row)
            except ValidationError as error:
                raise WrongColumn(row.number, error.messages[0]) from None
        return Roster(
            schools=list(self.schools.values()),
            classes=[self._with_grade(each) for each in self.classes.values()],
            people=list(self.people.values()),
            enrolments=list(self.enrolments),
            warnings=self.warnings.messages(),
        )

    def _add(self, row: Row) -> None:
        cells = NO_CELLS.copy()
        for field, indexes in self.indexes.items():
            parts = [values.clean(row.cells[index]) for index in indexes if index < len(row.cells)]
            cells[field] = " ".join(parts).strip()
        if not self._is_a_person(row, cells) or not (kind := self._kind(row, cells[Field.ROLE])):
            return
        given_name, family_name = self._name(row, cells)
        if warning := values.garbling(given_name, family_name):
            self.warnings.add(warning, row=row.number, name=f"{given_name} {family_name}")
        school_key = self._school(cells[Field.SCHOOL])
        has_id = headings.squashed(cells[Field.ID]) not in NO_ID_YET
        list_id = values.identifier(cells[Field.ID]) if has_id else ""
        email = self._email(row, kind, cells[Field.EMAIL])
        grade = self._grade(row, cells[Field.GRADE]) if kind is Kind.STUDENT else ""
        # Nothing but an id shows that two rows are one child. Each school may count from 1.
        if list_id:
            key = f"id {school_key} {list_id}"
        elif kind is Kind.TEACHER:
            key = f"teacher {email or (school_key, given_name, family_name)}"
        else:
            key = f"child {len(self.people) + 1}"
        person = PersonRecord(kind, key, given_name, family_name, school_key, grade, email, list_id)
        earlier = self.people.setdefault((kind, key), person)
        if earlier is not person and _name_of(earlier).casefold() != _name_of(person).casefold():
            raise ValidationError(
                _("%(one)s and %(other)s both have “%(id)s”.")
                % {"one": _name_of(earlier), "other": _name_of(person), "id": list_id or email}
            )
        limits.check_people(len(self.people))
        if cells[Field.CLASS]:
            class_key = self._class(self._class_name(cells), school_key)
            self.class_grades.setdefault(class_key, set()).add(grade)
            self.enrolments[EnrolmentRecord(kind, key, class_key)] = None

    def _is_a_person(self, row: Row, cells: dict[Field, str]) -> bool:
        if headings.is_footer([cell for cell in row.cells if cell.strip()]):
            self._leave_out(row)
            return False
        words = {field: headings.squashed(cells[field]) for field in self.headings}
        if any(cells[field] for field in self.headings):
            # Printed reports repeat the header on each page.
            is_header = words == self.headings and self.layout.header is not None
            return not is_header and not headings.NOT_A_CHILD.fullmatch("".join(words.values()))
        if any(map(str.isdigit, cells[Field.ID])):
            raise self._name_fault(row, _("The name is missing."))
        # Gradebooks have nameless rows under the header.
        if self.people or any(cells.values()):
            self.warnings.add(_("This row has no name, so it was left out."), row=row.number)
        return False

    def _leave_out(self, row: Row) -> None:
        self.warnings.add(
            _("“%(cell)s” looks like a title or a note, so it was left out."),
            row=row.number,
            cell=next(cell for cell in row.cells if cell.strip()),
        )

    def _name(self, row: Row, cells: dict[Field, str]) -> tuple[str, str]:
        try:
            if whole := cells[Field.FULL_NAME]:
                return values.whole_name(whole, FAMILY_FIRST[self.layout.name_order])
            return values.person_name(cells[Field.GIVEN_NAME], cells[Field.FAMILY_NAME])
        except ValidationError as error:
            raise self._name_fault(row, error.messages[0]) from None

    def _name_fault(self, row: Row, problem: str) -> RowRefusal:
        """If the column has held names so far, or is the only one, the fault is the row's."""
        is_right_column = self.people or len(self.layout.columns) == 1
        return (RowRefusal if is_right_column else WrongColumn)(row.number, problem)

    def _kind(self, row: Row, role: str) -> Kind | None:
        word = headings.squashed(role) or "student"
        if word not in headings.ROLES:
            raise ValidationError(
                _("The role “%(role)s” is neither student nor teacher.") % {"role": shown(role)}
            )
        if headings.ROLES[word] is None:
            self.warnings.add(
                _("Someone with the role “%(role)s” was left out."), row=row.number, role=role
            )
        return headings.ROLES[word]

    def _email(self, row: Row, kind: Kind, cell: str) -> str:
        if kind is Kind.STUDENT and not self.keep_student_emails:
            return ""
        address = values.email(cell)
        if address is None:
            self.warnings.add(
                _("“%(cell)s” isn’t an email address, so it was left out."),
                row=row.number,
                cell=cell,
            )
        return address or ""

    def _grade(self, row: Row, cell: str) -> str:
        grade = values.grade(cell)
        if grade is None:
            message = _("“%(cell)s” is too long for a grade, so it was left out.")
            self.warnings.add(message, row=row.number, cell=cell)
        return grade or ""

    def _school(self, name: str) -> str:
        if not name:
            return ""
        _check_length(name, values.SCHOOL_NAME_LENGTH)
        record = SchoolRecord(f"school {len(self.schools) + 1}", name)
        return self.schools.setdefault(name.casefold(), record).key

    def _class_name(self, cells: dict[Field, str]) -> str:
        name = cells[Field.CLASS]
        heading = self.layout.columns[self.indexes[Field.CLASS][0]].heading
        is_letter = name.isalpha() or headings.word_for(heading) in headings.LETTER_OF_CLASS
        if len(name) == 1 and is_letter:
            return f"{cells[Field.GRADE]} {name}".strip()
        return name

    def _class(self, name: str, school_key: str) -> str:
        _check_length(name, values.CLASS_NAME_LENGTH)
        record = ClassRecord(f"class {len(self.classes) + 1}", name, school_key)
        return self.classes.setdefault((school_key, name.casefold()), record).key

    def _with_grade(self, record: ClassRecord) -> ClassRecord:
        grades = self.class_grades[record.key] - {""}
        return replace(record, grade=grades.pop()) if len(grades) == 1 else record


def _name_of(person: PersonRecord) -> str:
    return f"{person.given_name} {person.family_name}".strip()


def _check_length(name: str, most: int) -> None:
    if len(name) > most:
        raise ValidationError(
            _("“%(cell)s” is longer than %(most)d characters.")
            % {"cell": shown(name), "most": most}
        )
