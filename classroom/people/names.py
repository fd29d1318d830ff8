"""How names are stored and shown."""

import itertools
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from classroom.people.models import User

# The class list is shown to anyone with the class code, so it gives away little of a last name.
MOST_LETTERS_SHOWN = 3
# Invisible, but part of the spelling in Persian and Indic scripts.
JOINERS = "\u200c\u200d"


def tidy(name: str) -> str:
    """NFC with single plain spaces, and without the invisible characters that pasting brings."""
    visible = (
        character
        for character in name
        if character.isspace()
        or character in JOINERS
        or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )
    return unicodedata.normalize("NFC", " ".join("".join(visible).split()))


def sort_key(name: str) -> str:
    """Puts Élodie among the Es and kofi among the Ks, which SQLite's ordering doesn't."""
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def full_names(students: Iterable[User]) -> dict[int, str]:
    """Names for staff, by user id: "Ana Ruiz", "Sam Reed (1)", "Sam Reed (2)"."""
    return _told_apart({student: student.full_name for student in students})


def short_names(students: Iterable[User]) -> dict[int, str]:
    """Names for children, by user id: "Ana R.", "Ben Ok.", "Ben Ol.", "Sam R. (2)"."""
    students = list(students)
    family_names: defaultdict[str, set[str]] = defaultdict(set)
    for student in students:
        family_names[student.given_name.casefold()].add(student.family_name.casefold())

    def short_name(student: User) -> str:
        rivals = family_names[student.given_name.casefold()] - {student.family_name.casefold()}
        start = _telling_start(student.family_name, rivals)
        return f"{student.given_name} {start}." if start else student.given_name

    return _told_apart({student: short_name(student) for student in students})


def name_list(students: Iterable[User]) -> list[tuple[int, str]]:
    """Ids and short names, in the order that children look for them."""
    return sorted(short_names(students).items(), key=lambda item: sort_key(item[1]))


def first_name(student: User, school_class: Iterable[User]) -> str:
    """Just "Ana", unless the class has another."""
    wanted = student.given_name.casefold()
    namesakes = [each for each in school_class if each.given_name.casefold() == wanted]
    return short_names(namesakes)[student.pk] if len(namesakes) > 1 else student.given_name


def _telling_start(family_name: str, rivals: set[str]) -> str:
    """The fewest letters that no rival starts with, short of the whole name; else the initial."""
    letters = _letters(family_name)
    for length in range(1, min(MOST_LETTERS_SHOWN, len(letters) - 1) + 1):
        start = "".join(letters[:length])
        if all("".join(_letters(rival)[:length]) != start.casefold() for rival in rivals):
            return start
    return "".join(letters[:1])


def _letters(name: str) -> list[str]:
    """Each letter with its accents and vowel signs."""
    letters: list[str] = []
    for character in name:
        if character.isalpha():
            letters.append(character)
        elif letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
    return letters


def _told_apart(labels: dict[User, str]) -> dict[int, str]:
    sharing: defaultdict[str, list[User]] = defaultdict(list)
    for student, label in labels.items():
        sharing[label.casefold()].append(student)
    numbers: dict[User, int] = {}
    for group in sharing.values():
        if len(group) > 1 or group[0].namesake_number:
            numbers |= namesake_numbers(group)
    return {
        student.pk: f"{label} ({numbers[student]})" if student in numbers else label
        for student, label in labels.items()
    }


def namesake_numbers(students: Iterable[User]) -> dict[User, int]:
    """A different number for each: their own where they have one, else by order of arrival."""
    holders: dict[int, User] = {}
    for student in sorted(students, key=lambda each: (not each.namesake_number, each.pk)):
        candidates = itertools.count(student.namesake_number or 1)
        holders[next(number for number in candidates if number not in holders)] = student
    return {student: number for number, student in holders.items()}
