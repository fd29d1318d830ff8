import csv
import random

import pytest

from classroom.people.models import School, SchoolClass, User
from classroom.rosters.readers import read, read_text, values
from classroom.rosters.roster import Kind, Refusal
from tests.rosters.readers.files import as_csv, classes_of, names, refusal, workbook, zipped

ANA, BO = ("Ana", "Ruiz"), ("Bo", "Li")

SHAPES = {
    "typed": "Ana Ruiz\nBo Li",
    "typed, last name first": "Ruiz, Ana\nLi, Bo",
    "typed both ways": "Ruiz, Ana\nBo Li",
    "numbered": "1. Ana Ruiz\n2) Li, Bo",
    "numbered in a column": "1\tAna Ruiz\n2\tBo Li",
    "quoted": '"Ruiz, Ana"\n"Li, Bo"',
    "one heading, unquoted commas": "Student\nRuiz, Ana\nLi, Bo",
    "a title and a heading": "Students\nName\nAna Ruiz\nBo Li",
    "a title and no heading": "Room 4 class list\nAna Ruiz\nBo Li\nTotal: 2",
    "a class's name on top": "3B\nAna Ruiz\nBo Li",
    "a count beneath": "Student,Grade\nAna Ruiz,2\nBo Li,2\nTotal students,2",
    "names and emails": "Ana Ruiz,ana@hill.example\nBo Li,bo@hill.example",
    "Canvas": "Student,ID,SIS User ID,Section,Quiz (12)\n,,,,Manual Posting\n"
    '    Points Possible,,,,10\n"Ruiz, Ana",5,,Owls,9\n"Li, Bo",6,,Owls,8\n'
    '"Student, Test",7,,Owls,',
    "Canvas in two columns": "LastName,FirstName,ID,Section\n    Points Possible,,,\n"
    "Ruiz,Ana,5,Owls\nLi,Bo,6,Owls\nStudent,Test,7,Owls",
    "Moodle upload": "username,password,firstname,lastname\nar,x,Ana,Ruiz\nbl,y,Bo,Li",
    "Moodle download": "First name,Last name,Groups\nAna,Ruiz,\nBo,Li,",
    "Google Classroom": "Last Name,First Name,Email Address,Quiz\nDate,,,1 Sep\nPoints,,,100\n"
    "Class average,,,85\nRuiz,Ana,ana@hill.example,90\nLi,Bo,bo@hill.example,80",
    "PowerSchool": "Student_Number\tLastFirst\tGrade_Level\r17\tRuiz, Ana\t2\r18\tLi, Bo\t2",
    "UK": "Parent Forename,Parent Surname,Forename,Surname,Reg group\n"
    "Pat,Gil,Ana,Ruiz,2A\nLou,Wu,Bo,Li,2A",
    "the child's name beside anyone's": "Name,Child's name\nPat Gil,Ana Ruiz\nLou Wu,Bo Li",
    "the child's names beside anyone's": "Name,CHILD_FIRST_NAME,CHILD_LAST_NAME\n"
    "Pat Gil,Ana,Ruiz\nLou Wu,Bo,Li",
    "headings in two rows": "Parent,,Pupil,\nFirst name,Last name,First name,Last name\n"
    "Pat,Gil,Ana,Ruiz\nLou,Wu,Bo,Li",
    "name and surname": "Name,Surname,Preferred name\nAna,Ruiz,Annie\nBo,Li,",
    "whole name and surname": "Name,Surname\nAna Ruiz,Ruiz\nBo Li,Li",
    "Spanish": "Nº;Apellidos;Nombre del alumno;Nombre de la madre\n1;Ruiz;Ana;Pat\n2;Li;Bo;Lou",
    "Spanish in one column": "Apellidos y nombre\nRuiz Ana\nLi, Bo",
    "Excel's separator line": "sep=;\nFirst name;Last name\nAna;Ruiz\nBo;Li",
    "a header on each page": "First,Last\nAna,Ruiz\nPage 1 of 2\nFIRST,LAST\nBo,Li\nTotal,2",
    "spaces round quotes": 'First , Last\n"Ana" , "Ruiz" \nBo , Li',
    "the order in brackets": "Student Name (Last, First)\nRuiz, Ana\nLi, Bo",
    "the order in words": "Name (surname first)\nRuiz Ana\nLi Bo",
    "the usual order in brackets": "Name (First Last),Class\nAna Ruiz,2A\nBo Li,2A",
    "each part in brackets": "Name (last),Name (first name)\nRuiz,Ana\nLi,Bo",
    "a parent's parts in brackets": "Parent (first),Parent (last),Name\n"
    "Pat,Gil,Ana Ruiz\nLou,Wu,Bo Li",
    "a learner's name": "Full name of learner\nAna Ruiz\nBo Li",
    "labelled footers": "First,Last\nAna,Ruiz\nBo,Li\nTeacher:,Jo Bloggs\nBoys,1\nGirls,1",
    "a drawn table": "```\n| First | Last |\n|---|---|\n| Ana | Ruiz |\n| Bo | Li |\n```",
}


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_each_shape_gives_the_children_and_nobody_else(text):
    assert names(read_text(text)) == names(read(text.encode())) == [ANA, BO]


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_a_mapping_passed_back_unchanged_changes_nothing(text):
    reading = read_text(text)
    assert read_text(text, mapping=reading.mapping) == reading


@pytest.mark.parametrize(
    ("encoding", "guessed"),
    [
        ("utf-8", ""),
        ("utf-8-sig", ""),
        ("utf-16", ""),
        ("utf-32", ""),
        ("utf-16-le", "UTF-16"),
        ("utf-16-be", "UTF-16"),
        ("cp1252", "Windows-1252"),
    ],
)
@pytest.mark.parametrize("name", ["Søren", "José", "O’Neil"])
def test_a_single_name_survives_any_encoding_and_a_guess_is_named(name, encoding, guessed):
    reading = read(f"{name}\r".encode(encoding))
    assert (names(reading), reading.encoding) == ([(name, "")], guessed)


def test_names_from_anywhere_are_trimmed_and_otherwise_intact():
    text = 'First,Last\n"kofi ",\nZoe\u0308,Núñez\nSeán,O\'Neil\n李明,\n,Sukarno\nЮлия,Ли\nAl,Page'
    reading = read(text.encode())
    assert names(reading) == [
        ("kofi", ""),
        ("Zoë", "Núñez"),
        ("Seán", "O'Neil"),
        ("李明", ""),
        ("Sukarno", ""),
        ("Юлия", "Ли"),
        ("Al", "Page"),
    ]
    assert reading.roster.warnings == []


@pytest.mark.parametrize("data", ["Søren".encode("mac_roman"), "Zoë\n".encode() + b"Ren\xe9"])
def test_garbled_letters_are_pointed_out(data):
    assert "looks garbled" in read(data).roster.warnings[0]


def test_two_surnames_and_a_suffix_stay_in_the_last_name():
    assert names(read_text("Nombre,Primer apellido,Segundo apellido\nAna,Ruiz,Gil")) == [
        ("Ana", "Ruiz Gil")
    ]
    assert names(read_text("Sam Reed, Jr.\nReed, Jr., Al")) == [
        ("Sam", "Reed Jr."),
        ("Al", "Reed Jr."),
    ]


def test_a_surname_that_is_also_a_heading_is_a_childs():
    assert names(read_text("Child, Cy\nLast, Al\nLi, Bo")) == [("Cy", "Child"), ("Al", "Last"), BO]


def test_a_word_processors_line_breaks_part_names():
    assert names(read_text("Ana Ruiz\vBo Li\u2028Cy")) == [ANA, BO, ("Cy", "")]


def test_a_spanish_class_is_its_year_and_its_letter():
    roster = read_text("Alumno/a;Curso;Grupo\nAna Ruiz;1º Primaria;A\nBo Li;2º EP;A").roster
    assert [(each.name, each.grade) for each in roster.classes] == [
        ("1º Primaria A", "1"),
        ("2º EP A", "2"),
    ]


def test_the_same_name_twice_is_two_children():
    first, second = read_text("Sam Reed\nSam Reed").roster.people
    assert first.key != second.key


def test_a_class_list_is_never_the_whole_truth():
    assert read_text("Bo Li").roster.complete == frozenset()


@pytest.mark.parametrize(
    ("cell", "list_id"), [("00417", "00417"), ('="00417"', "00417"), ("417.0", "417")]
)
def test_ids_stay_text(cell, list_id):
    assert read_text(f"Name,ID\nAna,{cell}").roster.people[0].list_id == list_id


def test_classes_schools_roles_and_ids():
    roster = read_text(
        "School,Class,Role,ID,Name,Grade,Email\n"
        "Hill,Owls,Student,1,Ana Ruiz,2nd,ana@hill.example\n"
        "hill,Chess,,1,Ana Ruiz,2nd,\n"
        "Hill,OWLS,Teacher,1,Tess Hart,,Tess@Hill.example\n"
        "Hill,Owls,Parent,2,Pat Gil,,pat@home.example\n"
        "Vale,Owls,pupil,1,Bo Li,K,\n"
    ).roster
    assert [school.name for school in roster.schools] == ["Hill", "Vale"]
    assert [(each.name, each.grade) for each in roster.classes] == [
        ("Owls", "2"),
        ("Chess", "2"),
        ("Owls", "K"),
    ]
    assert [(each.kind, each.given_name, each.email) for each in roster.people] == [
        (Kind.STUDENT, "Ana", ""),
        (Kind.TEACHER, "Tess", "tess@hill.example"),
        (Kind.STUDENT, "Bo", ""),
    ]
    assert classes_of(roster) == [
        ("Ana", "Owls"),
        ("Ana", "Chess"),
        ("Tess", "Owls"),
        ("Bo", "Owls"),
    ]
    assert roster.warnings == ["Row 5: Someone with the role “Parent” was left out."]


@pytest.mark.parametrize(
    ("headings", "email"),
    [
        ("Notes,Email", "a@b.example"),
        ("Parent email,Email", "a@b.example"),
        ("Parent,Student email", "a@b.example"),
        ("Notes,Parent email", ""),
        ("Parent,Email", ""),
    ],
)
def test_only_a_childs_own_email_is_kept_for_single_sign_on(headings, email):
    reading = read_text(f"Name,{headings}\nAna,,a@b.example", keep_student_emails=True)
    assert reading.roster.people[0].email == email


def test_private_columns_reach_neither_the_roster_nor_the_preview():
    reading = read_text("Name,Password,DOB,Address,Mother\nAna,SECRET,SECRET,SECRET,SECRET")
    assert names(reading) == [("Ana", "")]
    assert "SECRET" not in repr(reading)


@pytest.mark.parametrize(
    ("grade", "spellings"),
    [
        ("3", ["3", "03", "3.0", "3E+00", "3rd", "Grade 3", "3rd grade", "Third", "3º", "03,04"]),
        ("K", ["KG", "k", "0", "Kindergarten"]),
        ("PK", ["Pre-K", "PreKindergarten", "-1"]),
        ("Year 3", ["Y3", "year 3"]),
        ("P4", ["P4"]),
        ("", ["", "Ungraded"]),
        (None, ["Somewhere in the middle"]),
    ],
)
def test_grades_have_one_spelling(grade, spellings):
    assert {values.grade(each) for each in spellings} == {grade}


def test_a_mark_is_not_a_grade():
    assert read_text("Name,Grade\nAna,87.5\nBo,A-").mapping["columns"] == ["full_name", ""]


def test_lengths_are_the_models():
    assert School._meta.get_field("name").max_length == values.SCHOOL_NAME_LENGTH
    assert SchoolClass._meta.get_field("name").max_length == values.CLASS_NAME_LENGTH
    assert User._meta.get_field("grade").max_length == values.GRADE_LENGTH
    assert User._meta.get_field("email").max_length == values.EMAIL_LENGTH


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Mrs Hart\nAna Ruiz\nBo Li", "Row 1: “Mrs Hart” looks like a title or a note"),
        ("Cy,Fox\nFirst,Last\nAna,Ruiz\nBo,Li", "Row 1: “Cy” looks like a title or a note"),
        ("Name,Class\nAna Ruiz,A\n,A\nBo Li,A", "Row 3: This row has no name"),
    ],
)
def test_a_row_that_might_have_been_a_child_is_not_left_out_silently(text, warning):
    reading = read_text(text)
    assert names(reading) == [ANA, BO]
    assert [each[: len(warning)] for each in reading.roster.warnings] == [warning]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "There are no names in this list."),
        ("First,Last\n,\n", "There are no names in this list."),
        ("Ana\n\n42", "Row 3: “42”: this doesn’t look like a name."),
        ("Ana, Ben, Cy", "Row 1: “Ana, Ben, Cy”: put one name on each line."),
        ("First,Last\nAna,Ruiz\nBo,#REF!", "Row 3: “#REF!” is a formula’s error"),
        ("Name,ID\nAna,1\n,2", "Row 3: The name is missing."),
        (f"First,Last\nAna,Ruiz\nBo,{'i' * 101}", "this is too long for a name."),
        ('Name,Notes\nAna,"shy\nBo,\nCy,', "Row 2: A quote mark is unclosed"),
        ('Name,Notes\nAna,"shy\nBo,\nCy,"loud"', "Row 2: A quote mark is unclosed"),
        ("Name,Class\nRuiz, Ana,Owls", "Row 2: This row has more cells than there are headings."),
        ("Name\nAna\nBo\0\nCy", "Row 3: This has control characters"),
        ("sourcedId,status,dateLastModified,givenName\n1,,,Ana", "one file of a OneRoster export"),
    ],
)
def test_a_refusal_gives_the_file_the_row_and_the_cause(text, message):
    refused = refusal(text.encode(), name="owls.csv")
    assert refused.startswith("owls.csv")
    assert message.removeprefix("R") in refused
    with pytest.raises(Refusal) as pasted:
        read_text(text)
    assert message in str(pasted.value)


def test_a_list_may_be_alone_in_a_zip_or_a_folder(tmp_path):
    (tmp_path / "owls.text").write_text("Ana Ruiz")
    (tmp_path / ".DS_Store").write_text("x")
    assert names(read(tmp_path)) == names(read(tmp_path / "owls.text")) == [ANA]
    assert names(read(zipped({"owls.xlsx": workbook(Owls=[["Ana Ruiz"]])}))) == [ANA]
    assert refusal(tmp_path / "gone.csv").startswith("gone.csv can’t be opened")


CLEAN = [
    ["First name", "Last name", "Student ID", "Class", "Grade"],
    ["Søren", "O'Neil", "00417", "Owls", "2"],
    ["Zoë", "Núñez", "00418", "Owls", "2"],
    ["Mary Jane", "de la Cruz, Gil", "419", "Room 5; east", "K"],
    ["kofi", "", "420", "Owls", "2"],
]


def variant(chance):
    order = chance.sample(range(5), 5)
    rows = [[row[index] for index in order] for row in CLEAN]
    spell = chance.choice([str, str.upper, str.lower, lambda cell: cell.replace(" ", "_")])
    rows[0] = [spell(cell) for cell in rows[0]]
    pad = chance.choice(["{}", " {} ", "{}\u00a0"])
    margin = [""] * chance.randrange(3)
    rows = [[*margin, *map(pad.format, row), *margin] for row in rows]
    titles = [["Hill School, autumn"], ["Students"], ["Teacher:", "Ms Hart"], ["Class", "Owls"]]
    rows[:0] = chance.sample(titles, chance.randrange(4))
    for _ in range(chance.randrange(5)):
        rows.insert(chance.randrange(len(rows) + 1), chance.choice([[], [""] * 5, [" "]]))
    if chance.random() < 0.1:
        return workbook(Sheet=rows)
    text = as_csv(
        rows,
        delimiter=chance.choice(",;\t|"),
        lineterminator=chance.choice(["\n", "\r\n", "\r"]),
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    return text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]))


def test_variants_of_a_clean_list_give_the_clean_result():
    clean = read_text(as_csv(CLEAN))
    assert names(clean) == [tuple(row[:2]) for row in CLEAN[1:]]
    for seed in range(200):
        reading = read(variant(random.Random(seed)))
        assert (reading.roster, reading.questions) == (clean.roster, []), seed


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("Chosen name\nAna Ruiz\nBo Li", "a heading, or a child?"),
        ("Forename,Surname,Relationship,Child\nPat,Ruiz,Mum,Ana Ruiz", "Is the child’s name under"),
    ],
)
def test_a_heading_or_a_parent_is_never_silently_taken_for_a_child(text, asks):
    (question,) = read_text(text).questions

    assert asks in question


def test_a_child_called_boys_is_no_footer():
    assert names(read_text("Last,First\nBoys,Tom\nMale,Eve")) == [("Tom", "Boys"), ("Eve", "Male")]


def test_a_class_that_is_only_a_letter_goes_with_its_year():
    roster = read_text("Name,Year,Class\nAna Ruiz,2,A\nBo Li,3,A\nCy Po,3,4").roster

    assert [each.name for each in roster.classes] == ["2 A", "3 A", "4"]


@pytest.mark.parametrize("placeholder", ["TBC", "n/a", "-", "?"])
def test_a_placeholder_is_no_id(placeholder):
    people = read_text("Name,ID\n" + f"Sam Reed,{placeholder}\n" * 2).roster.people

    assert [person.list_id for person in people] == ["", ""]


@pytest.mark.parametrize("heading", ["SEN notes", "SEND", "IEP", "Comments", "Health"])
def test_the_preview_shows_no_cell_about_a_childs_needs(heading):
    assert "ADHD" not in repr(read_text(f"Name,{heading}\nAna Ruiz,ADHD").columns)
