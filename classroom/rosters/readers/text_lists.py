"""Class lists that are text: typed, pasted, CSV or TSV."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from classroom.rosters.readers import headings
from classroom.rosters.readers.class_lists import read_rows
from classroom.rosters.readers.faults import RowRefusal
from classroom.rosters.readers.layout import ROWS_LOOKED_AT, find_header
from classroom.rosters.readers.reading import Mapping, Reading
from classroom.rosters.readers.text import Row, Text

# "Ruiz, Ana" is a typed name, where "Ruiz,Ana" is two cells in an unknown order.
TYPED_LINE = re.compile(r"[^,]*(?:, [^,@\d]*){0,2},?")


def read_text_list(text: Text, mapping: Mapping, keep_student_emails: bool) -> Reading:
    separator = _separator(text)
    label = {"": _("List of names"), "\t": _("Tab-separated class list")}.get(
        separator, _("CSV class list")
    )
    rows = text.rows(separator)
    if separator == ",":
        rows = _no_wider_than_header(rows, _head(text, separator))
    reading = read_rows(rows, label, mapping, keep_student_emails)
    reading.encoding = text.guessed_encoding
    return reading


def _head(text: Text, separator: str) -> list[Row]:
    rows: list[Row] = []
    # A wrong separator trips over quote marks. If it is the right one, reading will say so.
    with suppress(RowRefusal):
        for row in islice(text.rows(separator), ROWS_LOOKED_AT):
            rows.append(row)
    return rows


def _separator(text: Text) -> str:
    """The one that gives the best header, or else splits most rows. Blank for a name a line."""
    heads = {separator: _head(text, separator) for separator in text.separators()}
    lines = _head(text, "")

    def header_score(separator: str) -> int:
        place, score = find_header(heads[separator])
        return score if score and len(heads[separator][place].cells) > 1 else 0

    best = max(heads, key=header_score)
    if header_score(best):
        return best
    if find_header(lines)[1]:
        return ""
    names = [row.cells[0] for row in lines if not headings.is_note(row.cells[0])]
    for separator, head in heads.items():
        if separator == "," and all(TYPED_LINE.fullmatch(name) for name in names):
            continue
        if 2 * sum(len(row.cells) > 1 for row in head) >= len(names) > 0:
            return separator
    return ""


def _no_wider_than_header(rows: Iterator[Row], head: list[Row]) -> Iterator[Row]:
    """An unquoted "Ruiz, Ana" would push every later cell into the wrong column."""
    place, score = find_header(head)
    for row in rows:
        if (
            score
            and row.number > head[place].number
            and "".join(row.cells[len(head[place].cells) :]).strip()
        ):
            raise RowRefusal(
                row.number,
                _(
                    "This row has more cells than there are headings. "
                    "Put quote marks round any cell that holds a comma."
                ),
            )
        yield row
