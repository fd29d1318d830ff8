"""Guesses which field each of a class list's columns holds."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from classroom.rosters.readers import headings, values
from classroom.rosters.readers.reading import Field

WORDS = re.compile(r"[^\d@]*[^\W\d_][^\d@]*")


@dataclass
class Sample:
    """A column's heading, and those of its first cells that aren't empty."""

    index: int
    heading: str
    cells: list[str]

    @property
    def word(self) -> str:
        return headings.word_for(self.heading)

    @property
    def is_the_childs(self) -> bool:
        return headings.names_the_child(self.heading)

    @property
    def is_words(self) -> bool:
        return _mostly([bool(WORDS.fullmatch(cell)) for cell in self.cells])


@dataclass
class Guess:
    fields: dict[int, Field] = field(default_factory=dict)
    questions: list[str] = field(default_factory=list)


def by_heading(columns: list[Sample]) -> Guess:
    guess = Guess()
    found = _candidates(columns)
    _settle_names(found, guess)
    given, family = found.get(Field.GIVEN_NAME), found.get(Field.FAMILY_NAME)
    if given and family and family[0].cells and not given[0].cells:
        guess.questions.append(
            _("The column “%(heading)s” is empty. Which holds the first names?")
            % {"heading": given[0].heading}
        )
    for each, (best, *others) in found.items():
        guess.fields[best.index] = each
        for other in others:
            if other.word in headings.SECOND_SURNAMES:
                guess.fields[other.index] = each
        rivals = [
            other
            for other in others
            if (other.word, other.is_the_childs) == (best.word, best.is_the_childs)
            and other.cells not in ([], best.cells)
        ]
        if rivals and each in headings.NAME_FIELDS:
            guess.questions.append(
                _("More than one column is headed “%(heading)s”. Which is the child’s?")
                % {"heading": best.heading}
            )
    return guess


def _candidates(columns: list[Sample]) -> dict[Field, list[Sample]]:
    """The columns that could hold each field, best first."""
    parents = [each.heading for each in columns if headings.is_a_parents(each.heading)]
    # Beside "Parent", a plain "Email" is likely theirs, and must not sign in as the child.
    shares_email = parents and not any(headings.EMAIL.search(heading) for heading in parents)
    found: dict[Field, list[Sample]] = {}
    for column in sorted((each for each in columns if each.word), key=_rank):
        holds = headings.RANKED[column.word][0]
        # A gradebook's "Grade" is a mark, and "Year" may be 2026.
        if holds is Field.GRADE and not _are_grades(column.cells):
            continue
        if holds is Field.EMAIL and shares_email and not column.is_the_childs:
            continue
        found.setdefault(holds, []).append(column)
    return found


def _rank(column: Sample) -> tuple[bool, bool, bool, int]:
    holds, rank = headings.RANKED[column.word]
    # "Child's name" beats "Name", which may be anyone's. "Student" may head their ids.
    is_surer = column.is_the_childs and (column.is_words or holds not in headings.NAME_FIELDS)
    return not column.cells, column.word.startswith("preferred"), not is_surer, rank


def _settle_names(found: dict[Field, list[Sample]], guess: Guess) -> None:
    """Leaves either the whole name or its parts."""
    whole, given, family = (
        found[each][0] if each in found else None
        for each in (Field.FULL_NAME, Field.GIVEN_NAME, Field.FAMILY_NAME)
    )
    if not whole:
        return
    if given and given.word.startswith("preferred"):
        given = None
    if given and family:
        # A parent often has the child's last name.
        is_someone_else = whole.is_words and not (
            _contains(whole, family) and _contains(whole, given)
        )
        if is_someone_else and whole.is_the_childs and not given.is_the_childs:
            guess.questions.append(
                _("Is the child’s name under “%(one)s”, or under “%(other)s”?")
                % {"one": whole.heading, "other": given.heading}
            )
            del found[Field.GIVEN_NAME], found[Field.FAMILY_NAME]
        else:
            del found[Field.FULL_NAME]
    elif family and not _contains(whole, family):
        # Beside "Surname", "Name" is the first name.
        found[Field.GIVEN_NAME] = found.pop(Field.FULL_NAME)
    elif given and (whole.word, given.word) in (("nom", "prenom"), ("name", "vorname")):
        found[Field.FAMILY_NAME] = found.pop(Field.FULL_NAME)
    elif given and given.is_the_childs and not whole.is_the_childs and not _contains(whole, given):
        del found[Field.FULL_NAME]
    else:
        found.pop(Field.GIVEN_NAME, None)
        found.pop(Field.FAMILY_NAME, None)


def _contains(whole: Sample, part: Sample) -> bool:
    written = "\n".join(cell for cell in whole.cells if " " in cell or "," in cell).casefold()
    return _mostly([cell.casefold() in written for cell in part.cells])


def by_content(columns: list[Sample]) -> Guess:
    used = [
        column
        for column in columns
        if column.cells and not headings.is_private(column.heading) and not _counts_up(column.cells)
    ]
    if len(used) == 1:
        return Guess({used[0].index: Field.FULL_NAME})
    names = [column for column in used if column.is_words]
    if not names:
        return Guess()
    if len(names) == 1 or _mostly([" " in cell for cell in names[0].cells]):
        guess = Guess({names[0].index: Field.FULL_NAME})
    else:
        guess = Guess({names[0].index: Field.GIVEN_NAME, names[1].index: Field.FAMILY_NAME})
    if sum(not _mostly(["@" in cell for cell in column.cells]) for column in used) > 1:
        guess.questions.append(
            _(
                "The list has no headings that say what its columns are. Which holds first names, "
                "and which last names? A first row such as “First name, Last name” would say."
            )
        )
    return guess


def _mostly(matches: list[bool]) -> bool:
    return 2 * sum(matches) > len(matches)


def _are_grades(cells: list[str]) -> bool:
    return _mostly([values.known_grade(cell.split(",")[0]) is not None for cell in cells])


def _counts_up(cells: list[str]) -> bool:
    return [cell.rstrip(".)") for cell in cells] == [str(n + 1) for n in range(len(cells))]
