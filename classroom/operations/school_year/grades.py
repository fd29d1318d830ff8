"""Guesses at next year's grade and class name, for a person to correct."""

import re

AFTER = {
    **dict.fromkeys(["pk", "pre-k", "prek", "tk"], "K"),
    **dict.fromkeys(["k", "kindergarten", "r", "reception"], "1"),
    "kg": "01",  # as OneRoster writes them
}
# Three digits are a room or a year, not a grade.
NUMBER = re.compile(r"(?<![0-9])([0-9]{1,2})(?![0-9])((?:st|nd|rd|th)\b)?")
ORDINALS = {1: "st", 2: "nd", 3: "rd"}


def next_grade(grade: str) -> str:
    """“Year 2” gives “Year 3”, and “1/2” gives “2/3”. One that isn't understood is unchanged."""
    return AFTER.get(grade.casefold()) or NUMBER.sub(_one_more, grade)


def next_name(name: str, grade: str) -> str:
    """“2B” in grade 2 gives “3B”. “Room 12” is unchanged."""
    grades = {int(number) for number, _ending in NUMBER.findall(grade)}
    return NUMBER.sub(lambda found: _one_more(found) if int(found[1]) in grades else found[0], name)


def _one_more(found: re.Match[str]) -> str:
    number = int(found[1]) + 1
    return f"{number:0{len(found[1])}}{ORDINALS.get(number, 'th') if found[2] else ''}"
