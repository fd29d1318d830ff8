"""Works out from a class list's first rows where the children start and what each column is."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.people.typed_names import NUMBER_OR_BULLET
from classroom.rosters.readers import headings, values
from classroom.rosters.readers.faults import shown
from classroom.rosters.readers.reading import Column, Field, Mapping, NameOrder
from classroom.rosters.readers.text import Row
from classroom.rosters.roster import Refusal

ROWS_LOOKED_AT = 200
MOST_TITLE_ROWS = 30
SAMPLES = 3
WORDS = re.compile(r"[^\d@]*[^\W\d_][^\d@]*")


@dataclass
class Layout:
    titles: list[Row]
    header: Row | None
    columns: list[Column]
    name_order: NameOrder
    questions: list[str]

    @property
    def rows_above(self) -> int:
        return len(self.titles) + bool(self.header)

    def indexes(self, field: Field) -> list[int]:
        return [column.index for column in self.columns if column.field is field]

    def mapping(self) -> Mapping:
        return Mapping(
            columns=[column.field.value if column.field else "" for column in self.columns],
            header=self.header is not None,
            name_order=self.name_order.value,
        )


def find_header(head: list[Row]) -> tuple[int, int]:
    """The place and score of the likeliest header. A score of 0 means that there is none."""
    best = (0, 0)
    for place, row in enumerate(head[:MOST_TITLE_ROWS]):
        score = headings.header_score(row.cells)
        if score == 1 and place and not _could_be_lone_heading(head, place):
            continue
        # "Students" may be a title above "Name".
        if score > best[1] or (score == best[1] == 1 and place == best[0] + 1):
            best = (place, score)
    return best


def _could_be_lone_heading(head: list[Row], place: int) -> bool:
    """Child, Last and Nombre are names too, so one such word among the children is no header."""
    filled = len(_filled(head[place]))
    return all(
        len(_filled(row)) < filled
        or headings.is_note(_filled(row)[0])
        or (filled == 1 and place <= 3 and place < len(head) - 1)
        for row in head[:place]
    )


def work_out(head: list[Row], mapping: Mapping) -> Layout:
    _check_shape(mapping)
    questions: list[str] = []
    start, score = find_header(head)
    if not score:
        start = _count_titles(head)
    has_header = mapping.get("header", bool(score))
    if not score and "header" not in mapping and _stands_apart(head[start:]):
        has_header = True
        questions.append(
            _("Is “%(cell)s” a heading, or a child?") % {"cell": shown(_filled(head[start])[0])}
        )
    header = head[start] if has_header else None
    body = head[start + has_header :]
    width = max(len(row.cells) for row in head[start:])
    names = [shown(cell, 80) for cell in _padded(header.cells if header else [], width)]
    cells = [
        [values.clean(cell) for cell in column if values.clean(cell)]
        for column in zip([""] * width, *(_padded(row.cells, width) for row in body), strict=True)
    ]

    if "columns" in mapping:
        fields = [Field(each) if each else None for each in _padded(mapping["columns"], width)]
    elif score and header:
        fields = _by_heading(names, cells, questions)
    else:
        fields = _by_content(names, cells, questions)
    columns = [
        Column(index, name, _samples(name, cells[index]), fields[index])
        for index, name in enumerate(names)
    ]
    order = NameOrder(mapping.get("name_order") or _name_order(columns))
    return Layout(head[:start], header, columns, order, questions)


def _check_shape(mapping: Mapping) -> None:
    """A mapping comes back from a browser, so its types are only a hope."""
    columns = mapping.get("columns", [])
    if not (
        isinstance(columns, list)
        and all(not each or each in Field.values for each in columns)
        and isinstance(mapping.get("header", False), bool)
        and (mapping.get("name_order") or NameOrder.USUAL) in NameOrder.values
    ):
        raise Refusal(_("That choice of columns can’t be used. Choose them again."))


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell.strip()]


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


def _samples(heading: str, cells: list[str]) -> tuple[str, ...]:
    return () if headings.is_private(heading) else tuple(map(shown, cells[:SAMPLES]))


def _count_titles(head: list[Row]) -> int:
    return next(
        (place for place, row in enumerate(head) if not headings.is_note(_filled(row)[0])), 0
    )


def _stands_apart(rows: list[Row]) -> bool:
    """Whether the first row alone has a gap under it, or alone has no number."""
    if len(rows) < 3:
        return False
    first, second, *_rest, last = rows
    if second.number > first.number + 1 and last.number - second.number == len(rows) - 2:
        return True
    numbered = [bool(NUMBER_OR_BULLET.match(_filled(row)[0] + " ")) for row in rows]
    return not numbered[0] and all(numbered[1:])


def _mostly(matches: list[bool]) -> bool:
    return 2 * sum(matches) > len(matches)


def _are_grades(cells: list[str]) -> bool:
    return _mostly([values.known_grade(cell.split(",")[0]) is not None for cell in cells])


def _by_heading(
    names: list[str], cells: list[list[str]], questions: list[str]
) -> list[Field | None]:
    words = [headings.word_for(name) for name in names]
    found: dict[Field, list[int]] = {}
    known = [index for index, word in enumerate(words) if word]
    for index in sorted(known, key=lambda at: (not cells[at], headings.RANKED[words[at]][1])):
        field = headings.RANKED[words[index]][0]
        # A gradebook's "Grade" is a mark, and "Year" may be 2026.
        if field is not Field.GRADE or _are_grades(cells[index]):
            found.setdefault(field, []).append(index)

    if Field.FULL_NAME in found:
        if Field.GIVEN_NAME in found and Field.FAMILY_NAME in found:
            del found[Field.FULL_NAME]
        elif Field.FAMILY_NAME in found and not _holds(found, Field.FAMILY_NAME, cells):
            # Beside "Surname", "Name" is the first name.
            found[Field.GIVEN_NAME] = found.pop(Field.FULL_NAME)
        elif words[found[Field.FULL_NAME][0]] == "nom" and Field.GIVEN_NAME in found:
            found[Field.FAMILY_NAME] = found.pop(Field.FULL_NAME)
        else:
            found.pop(Field.GIVEN_NAME, None)
            found.pop(Field.FAMILY_NAME, None)

    fields: list[Field | None] = [None] * len(names)
    for field, (best, *others) in found.items():
        # "Child's name" beats "Name", which may be anyone's.
        alike = [best, *(index for index in others if words[index] == words[best])]
        own = [index for index in alike if headings.squashed(names[index]) != words[index]]
        best, *rivals = own or alike
        fields[best] = field
        if field in headings.NAME_FIELDS and any(
            cells[at] not in ([], cells[best]) for at in rivals
        ):
            questions.append(
                _("More than one column is headed “%(heading)s”. Which is the child’s?")
                % {"heading": names[best]}
            )
        for index in others:
            if words[index] in headings.SECOND_SURNAMES:
                fields[index] = field
    return fields


def _holds(found: dict[Field, list[int]], part: Field, cells: list[list[str]]) -> bool:
    """Whether the whole-name column already has this part of each name."""
    wholes, parts = cells[found[Field.FULL_NAME][0]], cells[found[part][0]]
    written = "\n".join(whole for whole in wholes if " " in whole or "," in whole)
    return _mostly([each in written for each in parts])


def _by_content(
    names: list[str], cells: list[list[str]], questions: list[str]
) -> list[Field | None]:
    fields: list[Field | None] = [None] * len(cells)
    used = [index for index, column in enumerate(cells) if column]
    wordy = [
        index
        for index in used
        if not headings.is_private(names[index])
        and _mostly([bool(WORDS.fullmatch(cell)) for cell in cells[index]])
    ]
    if len(used) == 1 and not headings.is_private(names[used[0]]):
        fields[used[0]] = Field.FULL_NAME
        return fields
    if len(wordy) == 1 or (wordy and _mostly([" " in cell for cell in cells[wordy[0]]])):
        fields[wordy[0]] = Field.FULL_NAME
    elif wordy:
        fields[wordy[0]], fields[wordy[1]] = Field.GIVEN_NAME, Field.FAMILY_NAME
    for index in used:
        if _mostly(["@" in cell for cell in cells[index]]) or _counts_up(cells[index]):
            used = [each for each in used if each != index]
    if wordy and len(used) > 1:
        questions.append(
            _(
                "The list has no headings that say what its columns are. Which holds first names, "
                "and which last names? A first row such as “First name, Last name” would say."
            )
        )
    return fields


def _counts_up(cells: list[str]) -> bool:
    return [cell.rstrip(".)") for cell in cells] == [str(n + 1) for n in range(len(cells))]


def _name_order(columns: list[Column]) -> NameOrder:
    family_first = any(
        column.field is Field.FULL_NAME
        and headings.FAMILY_FIRST.match(headings.word_for(column.heading))
        for column in columns
    )
    return NameOrder.FAMILY_FIRST if family_first else NameOrder.USUAL
