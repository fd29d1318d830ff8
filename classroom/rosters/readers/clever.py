"""Clever's five files. Each upload is the whole truth."""

from dataclasses import replace

from django.utils.translation import gettext as _

from classroom.rosters.readers import limits, values
from classroom.rosters.readers.exports import Export, Record
from classroom.rosters.readers.reading import Reading
from classroom.rosters.roster import (
    ClassRecord,
    EnrolmentRecord,
    Kind,
    Part,
    PersonRecord,
    Roster,
    SchoolRecord,
)

FILES = ["schools.csv", "students.csv", "teachers.csv", "sections.csv", "enrollments.csv"]
TEACHER_COLUMNS = ["Teacher_id", *(f"Teacher_{number}_id" for number in range(2, 11))]


def read_clever(export: Export, keep_student_emails: bool) -> Reading:
    export.check_sizes(FILES)
    reader = _Reader(export)
    reader.read_schools()
    reader.read_people(Kind.STUDENT, "students.csv", "Student", keep_student_emails)
    reader.read_people(Kind.TEACHER, "teachers.csv", "Teacher", keep_emails=True)
    reader.read_sections()
    reader.read_enrolments()
    roster = Roster(
        source="clever",
        schools=list(reader.schools.values()),
        classes=list(reader.classes.values()),
        people=list(reader.people.values()),
        enrolments=list(reader.enrolments),
        complete=frozenset(Part),
        warnings=export.warnings.messages(),
    )
    return Reading(roster, "Clever", export.guessed_encoding)


class _Reader:
    def __init__(self, export: Export) -> None:
        self.export = export
        self.schools: dict[str, SchoolRecord] = {}
        self.classes: dict[str, ClassRecord] = {}
        self.people: dict[tuple[Kind, str], PersonRecord] = {}
        self.enrolments: dict[EnrolmentRecord, None] = {}

    def read_schools(self) -> None:
        for record in self.export.records("schools.csv", "School_id", "School_name"):
            key = record.id("School_id")
            school = SchoolRecord(key, record.title(values.SCHOOL_NAME_LENGTH, "School_name"))
            if self.schools.setdefault(key, school) != school:
                raise record.used_twice(key)

    def read_people(self, kind: Kind, file: str, prefix: str, keep_emails: bool) -> None:
        id_column = f"{prefix}_id"
        for record in self.export.records(file, "School_id", id_column, "First_name", "Last_name"):
            key = record.id(id_column)
            name = record.name("First_name", "Last_name")
            # A student repeats for each guardian, and a teacher for each school.
            if earlier := self.people.get((kind, key)):
                if (earlier.given_name, earlier.family_name) != name:
                    raise record.used_twice(key)
                continue
            self.people[kind, key] = PersonRecord(
                kind,
                key,
                *name,
                school_key=self._school(record),
                grade=record.grade("Grade") if kind is Kind.STUDENT else "",
                email=record.email(f"{prefix}_email") if keep_emails else "",
            )
            limits.check_people(len(self.people))

    def read_sections(self) -> None:
        for record in self.export.records("sections.csv", "School_id", "Section_id", "Teacher_id"):
            key = record.id("Section_id")
            name = record.title(values.CLASS_NAME_LENGTH, "Name", "Course_name", "Section_id")
            section = ClassRecord(key, name, self._school(record), record.grade("Grade"))
            earlier = self.classes.setdefault(key, section)
            if replace(earlier, grade=section.grade) != section:
                raise record.used_twice(key)
            for column in TEACHER_COLUMNS:
                if teacher := record.id(column, required=False):
                    self._enrol(record, Kind.TEACHER, teacher, key)

    def read_enrolments(self) -> None:
        outcomes = [
            self._enrol(record, Kind.STUDENT, record.id("Student_id"), record.id("Section_id"))
            for record in self.export.records("enrollments.csv", "Section_id", "Student_id")
        ]
        self.export.check_mostly_matched("enrollments.csv", sum(outcomes), outcomes.count(False))

    def _school(self, record: Record) -> str:
        key = record.id("School_id")
        if key not in self.schools:
            raise record.refusal(
                _("The school “%(id)s” isn’t in %(file)s."), id=key, file="schools.csv"
            )
        return key

    def _enrol(self, record: Record, kind: Kind, person: str, section: str) -> bool:
        if section not in self.classes:
            record.warn_of_missing(section, "sections.csv")
        elif (kind, person) not in self.people:
            record.warn_of_missing(person, f"{kind}s.csv")
        else:
            self.enrolments[EnrolmentRecord(kind, person, section)] = None
            return True
        return False
