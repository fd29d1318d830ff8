"""Works out from a class list's first rows where the children start, and applies a mapping."""

from dataclasses import dataclass
from itertools import islice
from statistics import median_low

from django.utils.translation import gettext as _

from classroom.people.typed_names import NUMBER_OR_BULLET
from classroom.rosters.readers import headings, values
from classroom.rosters.readers.columns import Guess, Sample, by_content, by_heading
from classroom.rosters.readers.faults import shown
from classroom.rosters.readers.reading import Column, Field, Mapping, NameOrder
from classroom.rosters.readers.text import Row
from classroom.rosters.roster import Refusal

ROWS_LOOKED_AT = 200
MOST_TITLE_ROWS = 30
SAMPLES = 3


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

    def doubtful_titles(self) -> list[Row]:
        """Those that are shaped like a child's row, as when a sort has moved the header."""
        if not self.header:
            return self.titles
        width = len(_filled(self.header))
        return [row for row in self.titles if 2 * len(_filled(row)) > width]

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
    titles = head[:start]
    samples = [
        Sample(index, heading, _cells(body, index))
        for index, heading in enumerate(_headings(titles, header, width))
    ]
    if "columns" in mapping:
        guess = Guess({at: Field(each) for at, each in enumerate(mapping["columns"]) if each})
    else:
        guess = by_heading(samples) if score and header else by_content(samples)
    questions += guess.questions
    columns = [
        Column(each.index, each.heading, _fit_to_show(each), guess.fields.get(each.index))
        for each in samples
    ]
    order = NameOrder(mapping.get("name_order") or _name_order(columns))
    return Layout(titles, header, columns, order, questions)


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


def _headings(titles: list[Row], header: Row | None, width: int) -> list[str]:
    names = [shown(cell, 80) for cell in header.cells] if header else []
    names += [""] * (width - len(names))
    if header and titles and len(_filled(titles[-1])) > 1:
        # A merged cell above may say whose "First name" this is.
        group, groups = "", dict(enumerate(titles[-1].cells))
        for index, name in enumerate(names):
            group = shown(groups.get(index, "")) or group
            if headings.is_a_parents(group):
                names[index] = f"{group} {name}"
    return names


def _cells(body: list[Row], index: int) -> list[str]:
    cells = (values.clean(row.cells[index]) for row in body if index < len(row.cells))
    return [cell for cell in cells if cell]


def _fit_to_show(sample: Sample) -> tuple[str, ...]:
    if headings.is_private(sample.heading):
        return ()
    children = (cell for cell in sample.cells if not headings.is_gradebook_row(cell))
    return tuple(map(shown, islice(children, SAMPLES)))


def _count_titles(head: list[Row]) -> int:
    usual = median_low(len(_filled(row)) for row in head)
    for place, row in enumerate(head):
        cells = _filled(row)
        if len(cells) >= max(usual, 2) or not headings.is_note(cells[0]):
            return place
    return 0


def _stands_apart(rows: list[Row]) -> bool:
    """Whether the first row alone has a gap under it or no number, or speaks of names."""
    if any(map(headings.could_be_heading, rows[0].cells)):
        return True
    if len(rows) < 3:
        return False
    first, second, *_rest, last = rows
    if second.number > first.number + 1 and last.number - second.number == len(rows) - 2:
        return True
    numbered = [bool(NUMBER_OR_BULLET.match(_filled(row)[0] + " ")) for row in rows]
    return not numbered[0] and all(numbered[1:])


def _name_order(columns: list[Column]) -> NameOrder:
    family_first = any(
        column.field is Field.FULL_NAME and headings.puts_family_first(column.heading)
        for column in columns
    )
    return NameOrder.FAMILY_FIRST if family_first else NameOrder.USUAL
