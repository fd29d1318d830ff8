from datetime import date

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
from tests.rosters.readers.files import (
    CLASSES,
    ENROLMENTS,
    ONEROSTER,
    ORGS,
    START,
    USERS,
    manifest,
    refusal,
    zipped,
)

STUDENT, TEACHER = Kind.STUDENT, Kind.TEACHER
EXPECTED = Roster(
    source="oneroster",
    schools=[SchoolRecord("s", "Hill School")],
    classes=[ClassRecord("c", "Owls", "s", "2")],
    people=[
        PersonRecord(TEACHER, "t", "Tess", "Hart", "s", email="tess@hill.example"),
        PersonRecord(STUDENT, "007", "Zoë", "Núñez", "s", "K"),
        PersonRecord(STUDENT, "b", "Bo", "Li", "s", "2", enabled=False),
    ],
    enrolments=[
        EnrolmentRecord(TEACHER, "t", "c", "e1"),
        EnrolmentRecord(STUDENT, "007", "c", "e2", date(2026, 9, 1), date(2027, 7, 1)),
        EnrolmentRecord(STUDENT, "b", "c", "e3"),
    ],
    complete=frozenset(Part),
)
USERS_12 = f"{START},enabledUser,givenName,familyName,preferredGivenName,email\n"
ROLES = f"{START},userSourcedId,roleType,role,orgSourcedId\n"


def export(**files):
    return zipped(ONEROSTER | {f"{name}.csv": text for name, text in files.items()})


def with_rows(**rows):
    return export(**{name: ONEROSTER[f"{name}.csv"] + text for name, text in rows.items()})


def delta(version, **files):
    texts = {f"{name}.csv": text for name, text in files.items()}
    return zipped(texts | {"manifest.csv": manifest(version, **dict.fromkeys(files, "delta"))})


def test_a_bulk_export_gives_only_what_is_needed():
    reading = read(export())
    assert (reading.roster, reading.format, reading.encoding) == (EXPECTED, "OneRoster 1.1", "")


def test_a_childs_email_is_kept_only_when_asked():
    assert read(export(), keep_student_emails=True).roster.people[1].email == "zoe@hill.example"


def test_it_may_be_a_folder_or_a_zip_of_one(tmp_path):
    for name, text in ONEROSTER.items():
        (tmp_path / name).write_text(text, encoding="utf-8-sig")
    from_a_mac = {f"Export/{name.title()}": text for name, text in ONEROSTER.items()}
    from_a_mac |= {"Export/": "", "__MACOSX/Export/users.csv": "\0", "Export/._users.csv": "\0"}
    assert read(tmp_path).roster == read(zipped(from_a_mac)).roster == EXPECTED


def test_columns_are_found_by_name_however_the_file_was_saved():
    reading = read(
        export(
            classes="SCHOOLSOURCEDID;extra;Title;sourcedid;grades\r\rs;x;Owls;c;2\r",
            users=ONEROSTER["users.csv"].encode("cp1252"),
        )
    )
    assert (reading.roster, reading.encoding) == (EXPECTED, "Windows-1252")


def test_version_1_2_takes_roles_from_their_own_file_and_prefers_a_preferred_name():
    reading = read(
        export(
            manifest=manifest("1.2", users="bulk", roles="bulk"),
            users=USERS_12
            + "t,,,true,Tess,Hart,,tess@hill.example\n007,,,true,Zoe,Núñez,Zoë,z@hill.example\n"
            + "b,,,true,Bo,Li,,\np,,,true,Pat,Li,,\nx,,,true,Ex,Wye,,\n",
            roles=ROLES
            + "1,,,t,primary,parent,d\n2,,,t,secondary,teacher,s\n3,,,007,primary,student,s\n"
            + "4,,,b,secondary,teacher,s\n5,,,b,primary,student,s\n6,,,p,primary,guardian,s\n",
        )
    )
    assert reading.format == "OneRoster 1.2"
    assert [(p.kind, p.given_name, p.school_key, p.email) for p in reading.roster.people] == [
        (TEACHER, "Tess", "s", "tess@hill.example"),
        (STUDENT, "Zoë", "s", ""),
        (STUDENT, "Bo", "s", ""),
    ]
    assert reading.roster.warnings == ["users.csv, row 6: “x” has no role, and was left out."]


def test_a_delta_may_name_what_only_an_earlier_file_described():
    roster = read(
        delta(
            "1.1",
            classes=CLASSES + "c2,tobedeleted,,,,\n",
            users=USERS + "n,active,,true,student,s,Ivy,Ng,,,\nb,ToBeDeleted,,,student,,,,,,\n",
            enrollments=ENROLMENTS + "e4,active,,c,n,student,,\ne3,tobedeleted,,,,,,\n",
        )
    ).roster
    assert roster == Roster(
        source="oneroster",
        classes=[ClassRecord("c2", "", gone=True)],
        people=[
            PersonRecord(STUDENT, "n", "Ivy", "Ng", "s"),
            PersonRecord(STUDENT, "b", "", gone=True),
        ],
        enrolments=[
            EnrolmentRecord(STUDENT, "n", "c", "e4"),
            EnrolmentRecord(STUDENT, "", "", "e3", gone=True),
        ],
    )


def test_a_1_2_delta_without_roles_changes_or_removes_whoever_has_the_id():
    users = USERS_12 + "b,active,,false,Bo,Lee,,bo@hill.example\nt,tobedeleted,,,,,,\n"
    roster = read(delta("1.2", users=users)).roster
    assert roster.people == [PersonRecord(kind, "t", "", gone=True) for kind in Kind]
    assert roster.amendments == [
        PersonRecord(STUDENT, "b", "Bo", "Lee", enabled=False),
        PersonRecord(TEACHER, "b", "Bo", "Lee", email="bo@hill.example", enabled=False),
    ]


@pytest.mark.parametrize(
    ("stated", "rows", "is_complete", "warns"),
    [
        ("bulk", "e,active,,c,b,student,,\n", False, True),
        ("bulk", "e,,,c,b,student,,\nf,tobedeleted,,c,t,teacher,,\n", False, True),
        ("delta", "e,,,c,b,student,,\n", True, True),
        ("absent", "e,,,c,b,student,,\n", True, True),
        ("bulk", "", True, False),
        ("delta", "", False, False),
        ("absent", "", False, False),
    ],
)
def test_the_rows_decide_the_mode(stated, rows, is_complete, warns):
    roster = read(
        export(manifest=manifest(enrollments=stated), enrollments=ENROLMENTS + rows)
    ).roster
    assert (Part.ENROLMENTS in roster.complete, bool(roster.warnings)) == (is_complete, warns)


@pytest.mark.parametrize("content", ["", None])
def test_an_absent_file_may_be_missing_or_empty(content):
    roster = read(export(manifest=manifest(enrollments="absent"), enrollments=content)).roster
    assert roster.complete == set(Part) - {Part.ENROLMENTS}


def test_any_org_with_a_class_is_a_school():
    roster = read(export(orgs=ORGS + "s,,,Maths Department,department,\n")).roster
    assert roster.schools == [SchoolRecord("s", "Maths Department")]


def test_other_staff_are_teachers_only_if_they_teach():
    roster = read(
        with_rows(
            users="h,,,true,administrator,d,Hal,Head,,,\na,,,true,aide,s,Al,Aide,,,\n",
            enrollments="e4,,,c,h,teacher,,\n",
        )
    ).roster
    assert roster.people[3:] == [PersonRecord(TEACHER, "h", "Hal", "Head", "s")]


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("e4,,,c,t,student,,", "“t” has the role teacher, so their enrolment as student"),
        ("e4,,,c,b,teacher,,", "“b” has the role student, so their enrolment as teacher"),
        ("e4,,,c,p,teacher,,", "“p” is a parent"),
        ("e4,,,c,t,proctor,,", "An enrolment with the role “proctor”"),
        ("e4,,,c,who,student,,", "“who” isn’t in users.csv"),
        ("e4,,,what,b,student,,", "“what” isn’t in classes.csv"),
        ("e4,,,c,b,student,2026-09-02,2026-09-01", "This enrolment ends before it begins"),
    ],
)
def test_a_loose_enrolment_is_left_out_with_a_warning(row, warning):
    roster = read(with_rows(enrollments=row)).roster
    assert (roster.enrolments, roster.people) == (EXPECTED.enrolments, EXPECTED.people)
    [given] = roster.warnings
    assert given.startswith(f"enrollments.csv, row 5: {warning}")


def test_what_does_not_fit_is_trimmed_or_dropped_and_warnings_are_few():
    users = "".join(f"u{n},,,true,teacher,s,Al,Ng,none,,\n" for n in range(40))
    roster = read(with_rows(classes=f"c2,,,{'x' * 150},,s\n", users=users)).roster
    assert (len(roster.classes[1].name), roster.people[-1].email) == (100, "")
    assert len(roster.warnings) == 1 + 5 + 1
    assert roster.warnings[-1] == "users.csv: There are 35 more like that."


REFUSED = {
    "manifest.csv: This is OneRoster “1.0”": export(manifest=manifest("1.0")),
    "users.csv: This file is missing": export(users=None),
    "users.csv: These columns are missing: familyName": export(users=f"{START},givenName\n"),
    "users.csv: Nobody has a role": export(users=USERS_12 + "t,,,true,Tess,Hart,,\n"),
    "users.csv: There are several files": zipped(ONEROSTER | {"old/users.csv": USERS}),
    "users.csv, row 6: The name is missing": with_rows(users="x,,,true,student,s,,,,,"),
    "users.csv, row 6: sourcedId is empty": with_rows(users=",,,true,student,s,Al,Ng,,,"),
    "users.csv, row 6: An earlier row has the id “b”": with_rows(users="b,,,,student,s,Al,Ng,,,"),
    "users.csv, row 6: The status “gone”": with_rows(users="x,gone,,,student,s,Al,Ng,,,"),
    "users.csv, row 6: enabledUser is “100%”": with_rows(users="x,,,100%,student,s,Al,Ng,,,"),
    "users.csv, row 6: This row’s cells": with_rows(users="x,,,true,student,s,Al,N"),
    "users.csv, row 6: A quote mark": with_rows(users='x,,,true,student,s,"Al,Ng,,,'),
    "classes.csv, row 3: The school “z” isn’t in orgs.csv": with_rows(classes="c2,,,Larks,,z"),
    "classes.csv, row 3: An earlier row has the id “c”": with_rows(classes="c,,,Larks,,s"),
    "enrollments.csv, row 5: endDate is “1/7/27”": with_rows(enrollments="e,,,c,b,student,,1/7/27"),
    "enrollments.csv: Most rows name": export(enrollments=ENROLMENTS + "e,,,old,b,student,,"),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals_name_the_file_the_row_and_the_cause(message):
    assert refusal(REFUSED[message]).startswith(message)
