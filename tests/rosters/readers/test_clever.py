import pytest

from classroom.rosters.readers import read
from classroom.rosters.roster import (
    ClassRecord,
    EnrolmentRecord,
    Kind,
    Part,
    PersonRecord,
    Roster,
    SchoolRecord,
)
from tests.rosters.readers.files import CLEVER, refusal, zipped

EXPECTED = Roster(
    source="clever",
    schools=[SchoolRecord("1", "Hill School")],
    classes=[ClassRecord("A", "Owls", "1", "K")],
    people=[
        PersonRecord(Kind.STUDENT, "1", "Zoë", "Núñez", "1", "K"),
        PersonRecord(Kind.STUDENT, "02", "Bo", "Li", "1", "K"),
        PersonRecord(Kind.TEACHER, "1", "Tess", "Hart", "1", email="tess@hill.example"),
        PersonRecord(Kind.TEACHER, "9", "Raj", "Shah", "1", email="raj@hill.example"),
    ],
    enrolments=[
        EnrolmentRecord(Kind.TEACHER, "1", "A"),
        EnrolmentRecord(Kind.TEACHER, "9", "A"),
        EnrolmentRecord(Kind.STUDENT, "1", "A"),
        EnrolmentRecord(Kind.STUDENT, "02", "A"),
    ],
    complete=frozenset(Part),
)


def with_rows(**rows):
    return zipped(CLEVER | {f"{name}.csv": CLEVER[f"{name}.csv"] + rows[name] for name in rows})


def test_five_files_in_a_zip_or_a_folder_named_in_any_case(tmp_path):
    for name, text in CLEVER.items():
        (tmp_path / name.upper()).write_text(text, encoding="utf-8")
    assert read(zipped(CLEVER)).roster == read(tmp_path).roster == EXPECTED


def test_a_childs_email_is_kept_only_when_asked():
    roster = read(zipped(CLEVER), keep_student_emails=True).roster
    assert roster.people[0].email == "zoe@hill.example"


def test_a_section_without_a_name_takes_its_courses_or_its_id():
    roster = read(with_rows(sections="1,B,1,,,Maths,\n1,C,1,,,,\n")).roster
    assert [each.name for each in roster.classes] == ["Owls", "Maths", "C"]


def test_loose_enrolments_are_left_out_with_a_warning():
    roster = read(with_rows(sections="1,A,02,,Owls,,\n", enrollments="1,A,9\n1,Z,1\n")).roster
    assert roster.enrolments == EXPECTED.enrolments
    assert roster.warnings == [
        "sections.csv, row 3: “02” isn’t in teachers.csv, so this enrolment was left out.",
        "enrollments.csv, row 5: “9” isn’t in students.csv, so this enrolment was left out.",
        "enrollments.csv, row 6: “Z” isn’t in sections.csv, so this enrolment was left out.",
    ]


REFUSED = {
    **{f"{name}: This file is missing": zipped(CLEVER | {name: None}) for name in CLEVER},
    "teachers.csv: These columns are missing": zipped(CLEVER | {"teachers.csv": ""}),
    "students.csv, row 5: An earlier row has the id “1”": with_rows(students="1,1,Al,Ng,,,"),
    "students.csv, row 5: The school “2” isn’t in": with_rows(students="2,3,Al,Ng,,,"),
    "students.csv, row 5: A spreadsheet has rounded": with_rows(students="1,1.2E+11,Al,Ng,,,"),
    "enrollments.csv, row 5: This row’s cells": with_rows(enrollments="1,A"),
    "enrollments.csv: Most rows name": with_rows(enrollments="1,Z,1\n" * 4),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_file_the_row_and_the_cause(message):
    assert refusal(REFUSED[message]).startswith(message)
