import json

import pytest

from classroom.rosters.readers import Column, Field, read_text
from classroom.rosters.roster import Refusal
from tests.rosters.readers.files import names

ANA, BO = ("Ana", "Ruiz"), ("Bo", "Li")


def test_the_columns_and_the_mapping_say_how_the_list_was_read():
    reading = read_text("Surname,Forename,House\nRuiz,Ana,Red\nLi,Bo,")
    assert reading.columns == [
        Column(0, "Surname", ("Ruiz", "Li"), Field.FAMILY_NAME),
        Column(1, "Forename", ("Ana", "Bo"), Field.GIVEN_NAME),
        Column(2, "House", ("Red",), None),
    ]
    assert json.loads(json.dumps(reading.mapping)) == {
        "columns": ["family_name", "given_name", ""],
        "header": True,
        "name_order": "usual",
    }


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("Ruiz,Ana\nLi,Bo", "no headings", {"columns": ["family_name", "given_name"]}),
        ("Ana\tRuiz\nBo\tLi", "no headings", {}),
        ("Etunimi;Sukunimi\nAna;Ruiz\nBo;Li", "no headings", {"header": True}),
        ("Owls\n\nAna Ruiz\nBo Li", "Is “Owls” a heading, or a child?", {"header": True}),
        ("Owls\n1. Ana Ruiz\n2. Bo Li", "Is “Owls” a heading, or a child?", {"header": True}),
        (
            "Name,Name\nPat Gil,Ana Ruiz\nLou Wu,Bo Li",
            "More than one column is headed “Name”",
            {"columns": ["", "full_name"]},
        ),
        (
            "First name,Last name,Child\nPat,Gil,Ana Ruiz\nLou,Wu,Bo Li",
            "under “Child”, or under “First name”?",
            {},
        ),
        (
            "Surname,Known\nRuiz,Ana\nLi,Bo",
            "No column is marked as first names",
            {"columns": ["family_name", "given_name"]},
        ),
        (
            "Forename,Surname,Known\n,Ruiz,Ana\n,Li,Bo",
            "“Forename” is empty",
            {"columns": ["", "family_name", "given_name"]},
        ),
        (
            "Student,Who\n17,Ana Ruiz\n18,Bo Li",
            "Row 2: “17”: this doesn’t look like a name.",
            {"columns": ["id", "full_name"]},
        ),
        *(
            (f"Name,{heading}\nAna Ruiz,{cell}\nBo Li,{cell}", question, {"columns": ["full_name"]})
            for heading, cell, question in [
                ("ID", "7", "Row 3: Ana Ruiz and Bo Li both have “7”."),
                ("ID", "1.23457E+11", "Row 2: A spreadsheet has rounded the id"),
                ("Role", "Line leader", "Row 2: The role “Line leader” is neither"),
                ("Class", "x" * 101, "is longer than 100 characters"),
            ]
        ),
    ],
)
def test_a_doubtful_list_asks_and_the_mapping_answers(text, question, answer):
    asked = read_text(text)
    assert question in asked.questions[0]
    assert asked.columns
    assert names(read_text(text, mapping=asked.mapping | answer)) == [ANA, BO]


@pytest.mark.parametrize(
    ("text", "order", "name"),
    [
        ("Ruiz Gil Ana", "family_first", ("Ana", "Ruiz Gil")),
        ("Ana, Ruiz", "given_first", ANA),
        ("Ana, Ruiz", "usual", ("Ruiz", "Ana")),
    ],
)
def test_the_name_order_can_be_chosen(text, order, name):
    assert names(read_text(text, mapping={"name_order": order})) == [name]


def test_a_child_whose_name_is_a_heading_can_be_kept():
    assert names(read_text("Nom\nBo Li", mapping={"header": False})) == [("Nom", ""), BO]


@pytest.mark.parametrize(
    "columns",
    [
        [],
        ["", "", "", "", "given_name"],
        ["full_name", "family_name"],
        ["given_name", "class", "class"],
        ["", "", "", "given_name"],
    ],
)
def test_a_choice_that_cannot_work_asks_again(columns):
    reading = read_text("First,Last,Class,Notes\nAna,Ruiz,Owls,", mapping={"columns": columns})
    assert len(reading.questions) == 1
    assert (len(reading.columns), reading.roster.people) == (4, [])


@pytest.mark.parametrize(
    "mapping", [{"columns": "id"}, {"columns": ["shoe"]}, {"header": "no"}, {"name_order": "x"}]
)
def test_a_malformed_mapping_is_refused(mapping):
    with pytest.raises(Refusal, match="Choose them again"):
        read_text("Ana", mapping=mapping)
