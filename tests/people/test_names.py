import pytest
from django.core.exceptions import ValidationError

from classroom.people.models import User
from classroom.people.names import full_names, short_names, sort_key, tidy
from classroom.people.typed_names import read_names


def children(*names):
    return [
        User(pk=pk, given_name=name.partition(" ")[0], family_name=name.partition(" ")[2])
        for pk, name in enumerate(names, 1)
    ]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ana Ruiz", "Ben Ruiz", "李明"], ["Ana R.", "Ben R.", "李明"]),
        (["Ana Ruiz", "Ana Silva", "Ana"], ["Ana R.", "Ana S.", "Ana"]),
        (["Ben Okafor", "Ben Olsen", "Ben Hill"], ["Ben Ok.", "Ben Ol.", "Ben H."]),
        (["Mia Stone", "mia Stark"], ["Mia Sto.", "mia Sta."]),
        (["Sam Reed", "Sam Reed", "Sam Ross"], ["Sam Re. (1)", "Sam Re. (2)", "Sam Ro."]),
        (["Sam Reed", "Sam Reed"], ["Sam R. (1)", "Sam R. (2)"]),
        (["Kofi", "Kofi"], ["Kofi (1)", "Kofi (2)"]),
        # More letters would spell out the last names.
        (["Sam Reed", "Sam Rees"], ["Sam R. (1)", "Sam R. (2)"]),
        (["Jo Li", "Jo Lu"], ["Jo L. (1)", "Jo L. (2)"]),
        (["आरव सिंह"], ["आरव सिं."]),
    ],
)
def test_short_names_differ_and_reveal_little(names, shown):
    assert short_names(iter(children(*names))) == dict(enumerate(shown, 1))


def test_full_names_do_not_depend_on_order():
    expected = {1: "Sam Reed (1)", 2: "Ana Ruiz", 3: "Sam Reed (2)"}
    assert full_names(reversed(children("Sam Reed", "Ana Ruiz", "Sam Reed"))) == expected


def test_tidy_composes_and_drops_the_invisible():
    assert tidy("\ufeff Zoe\u0308\u00a0\u202e Nu\u0301n\u0303ez\x00\u200b ") == "Zoë Núñez"
    assert tidy("a\u200cb") == "a\u200cb"


def test_sorting_ignores_case_and_accents():
    assert sorted(["Zed", "Élodie", "ben", "Fay"], key=sort_key) == ["ben", "Élodie", "Fay", "Zed"]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Ana Ruiz", ("Ana", "Ruiz")),
        ("Ruiz, Ana", ("Ana", "Ruiz")),
        ('"Ruiz, Ana"', ("Ana", "Ruiz")),
        ("1. Ana Ruiz", ("Ana", "Ruiz")),
        ("12) Ruiz,Ana", ("Ana", "Ruiz")),
        ("• Ana Ruiz,", ("Ana", "Ruiz")),
        ("3\tMary Jane\tLee", ("Mary Jane", "Lee")),
        ("Lee, Mary Jane", ("Mary Jane", "Lee")),
        ("Ana de la Cruz", ("Ana", "de la Cruz")),
        ("kofi ", ("kofi", "")),
        ("李明", ("李明", "")),
        ("Zoe\u0308\u00a0O'Neil", ("Zoë", "O'Neil")),
    ],
)
def test_ways_to_type_a_name(line, name):
    assert read_names(line) == [name]


def test_blank_lines_and_a_heading_are_not_children():
    assert read_names("Name\r\n\r\nAna\rBen\n \n") == [("Ana", ""), ("Ben", "")]
    assert read_names("Surname\tForename\nRuiz\tAna") == [("Ana", "Ruiz")]
    assert read_names("Apellidos\tNombre\nRuiz\tAna") == [("Ana", "Ruiz")]
    assert read_names("Nombre y apellidos\nAna Ruiz") == [("Ana", "Ruiz")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "Type at least one name."),
        ("Ana\n\n42", "Line 3, “42”: this doesn’t look like a name."),
        ("ana@school.example", "Line 1, “ana@school.example”: this doesn’t look like a name."),
        ("Ana, Ben, Cy", "Line 1, “Ana, Ben, Cy”: put one name on each line."),
        ("Ana; Ben", "Line 1, “Ana; Ben”: put one name on each line."),
        ("a" * 101, f"Line 1, “{'a' * 39}…”: this is too long for a name."),
        ("Ana\n" * 101, "That is 101 names. Add up to 100 at a time."),
    ],
)
def test_bad_lists_say_what_to_mend(text, message):
    with pytest.raises(ValidationError) as refusal:
        read_names(text)
    assert refusal.value.messages == [message]
