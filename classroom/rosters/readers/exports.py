"""What OneRoster and Clever share: CSV files whose columns are found by name."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from classroom.rosters.readers import values
from classroom.rosters.readers.archives import Archive, base_name
from classroom.rosters.readers.faults import RowRefusal, Warnings, naming, placed, shown
from classroom.rosters.readers.headings import squashed
from classroom.rosters.readers.text import Row, Text
from classroom.rosters.roster import Refusal

MOST_TITLE_ROWS = 10


class Export:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._paths: dict[str, list[str]] = {}
        for path in archive.visible():
            self._paths.setdefault(base_name(path), []).append(path)
        self._encodings: set[str] = set()
        # One copy of each id, however many enrolments name it.
        self.ids: dict[str, str] = {}
        self.warnings = Warnings()

    @property
    def guessed_encoding(self) -> str:
        return ", ".join(sorted(self._encodings - {""}))

    def has(self, file: str) -> bool:
        return file in self._paths

    def is_empty(self, file: str) -> bool:
        return not any(self._archive.sizes[path] for path in self._paths.get(file, []))

    def check_sizes(self, files: list[str]) -> None:
        self._archive.check_sizes([path for file in files for path in self._paths.get(file, [])])

    def records(self, file: str, *required: str) -> Iterator["Record"]:
        with naming(file):
            if not self.has(file):
                raise Refusal(_("This file is missing from the export."))
            if len(self._paths[file]) > 1:
                raise Refusal(
                    _("There are several files of this name. Import one export at a time.")
                )
            text = Text.decode(self._archive.read(self._paths[file][0]))
            self._encodings.add(text.guessed_encoding)
            separator, header_row, headings = _find_header(text, required)
            columns = _Columns(headings)
            width = len(headings)
            needed = 1 + max(columns[name] or 0 for name in required)
            short_rows: list[Row] = []
            full_rows = 0
            for row in text.rows(separator):
                if row.number <= header_row:
                    continue
                # An unquoted comma makes a row long.
                if len(row.cells) < needed or "".join(row.cells[width:]).strip():
                    raise _misshapen(row, width)
                if len(row.cells) >= width:
                    full_rows += 1
                elif len(short_rows) < 2:
                    short_rows.append(row)
                yield Record(self, file, row.number, columns, row.cells)
            # Some systems drop empty last cells, but if only the last row does, it was cut off.
            if full_rows and short_rows == [row] and not text.data.endswith((b"\n", b"\r")):
                raise _misshapen(row, width)

    def check_mostly_matched(self, file: str, matched: int, unmatched: int) -> None:
        """A few loose ends are normal. More mean that the files don't belong together."""
        if unmatched > matched:
            problem = _(
                "Most rows name a class or a person that the other files lack. "
                "Export all the files again, together."
            )
            raise Refusal(placed(problem, file))


def _misshapen(row: Row, width: int) -> RowRefusal:
    return RowRefusal(
        row.number,
        _("This row’s cells don’t match the headings: %(cells)d for %(headings)d.")
        % {"cells": len(row.cells), "headings": width},
    )


def _find_header(text: Text, required: tuple[str, ...]) -> tuple[str, int, list[str]]:
    fewest_missing = list(required)
    for separator in text.separators():
        try:
            for number, cells in islice(text.rows(separator), MOST_TITLE_ROWS):
                headings = [squashed(cell[:80]) for cell in cells]
                missing = [name for name in required if squashed(name) not in headings]
                if not missing:
                    return separator, number, headings
                fewest_missing = min(fewest_missing, missing, key=len)
        except RowRefusal:
            continue
    raise Refusal(
        _("These columns are missing: %(columns)s.") % {"columns": ", ".join(fewest_missing)}
    )


class _Columns(dict[str, int | None]):
    """Each column's index, by the name that the specification gives it."""

    def __init__(self, headings: list[str]) -> None:
        self._headings = headings

    def __missing__(self, name: str) -> int | None:
        heading = squashed(name)
        self[name] = self._headings.index(heading) if heading in self._headings else None
        return self[name]


class Record:
    """One row. A cell is looked at only when it is asked for."""

    __slots__ = ("_cells", "_columns", "_export", "file", "row")

    def __init__(
        self, export: Export, file: str, row: int, columns: _Columns, cells: list[str]
    ) -> None:
        self._export, self._columns, self._cells = export, columns, cells
        self.file, self.row = file, row

    def __getitem__(self, column: str) -> str:
        index = self._columns[column]
        return self._cells[index].strip() if index is not None and index < len(self._cells) else ""

    def refusal(self, message: str, **cells: str) -> Refusal:
        problem = (
            message % {name: shown(cell) for name, cell in cells.items()} if cells else message
        )
        return Refusal(placed(problem, self.file, self.row))

    def warn(self, message: str, **cells: str) -> None:
        self._export.warnings.add(message, self.file, self.row, **cells)

    def warn_of_missing(self, key: str, other_file: str) -> None:
        message = _("“%(id)s” isn’t in %(other_file)s, so this enrolment was left out.")
        self.warn(message, id=key, other_file=other_file)

    def used_twice(self, key: str) -> Refusal:
        return self.refusal(_("An earlier row has the id “%(id)s”, with other details."), id=key)

    def id(self, column: str, *, required: bool = True) -> str:
        value = self._id(self[column])
        if required and not value:
            raise self.refusal(_("%(column)s is empty."), column=column)
        return value

    def ids(self, column: str) -> list[str]:
        return [value for cell in self[column].split(",") if (value := self._id(cell))]

    def _id(self, cell: str) -> str:
        if known := self._export.ids.get(cell):
            return known
        try:
            value = values.identifier(cell)
        except ValidationError as error:
            raise self.refusal(error.messages[0]) from None
        return self._export.ids.setdefault(value, value)

    def name(self, given_column: str, family_column: str) -> tuple[str, str]:
        try:
            name = values.person_name(self[given_column], self[family_column])
        except ValidationError as error:
            raise self.refusal(error.messages[0]) from None
        if warning := values.garbling(*name):
            self.warn(warning, name=" ".join(name))
        return name

    def title(self, length: int, *columns: str) -> str:
        """A school's or class's name, from the first of the columns that has one."""
        name = next((name for column in columns if (name := values.clean(self[column]))), "")
        if not name:
            raise self.refusal(_("%(column)s is empty."), column=columns[0])
        if len(name) > length:
            self.warn(_("The name “%(name)s” was too long, and has been shortened."), name=name)
        return values.shortened(name, length)

    def email(self, column: str) -> str:
        address = values.email(self[column])
        if address is None:
            self.warn(
                _("“%(cell)s” isn’t an email address, so it was left out."), cell=self[column]
            )
        return address or ""

    def grade(self, column: str) -> str:
        grade = values.grade(self[column])
        if grade is None:
            self.warn(
                _("“%(cell)s” is too long for a grade, so it was left out."), cell=self[column]
            )
        return grade or ""

    def day(self, column: str) -> date | None:
        cell = self[column]
        if not cell or cell in values.NOTHING:
            return None
        try:
            return date.fromisoformat(cell[:10].replace("/", "-"))
        except ValueError:
            raise self.refusal(
                _("%(column)s is “%(cell)s”. Write dates as year-month-day, such as 2026-09-01."),
                column=column,
                cell=cell,
            ) from None
