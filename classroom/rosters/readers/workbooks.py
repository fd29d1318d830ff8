"""Class lists in Excel workbooks."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.escape import unescape

from classroom.rosters.readers import limits
from classroom.rosters.readers.archives import Zip
from classroom.rosters.readers.class_lists import read_rows
from classroom.rosters.readers.faults import shown
from classroom.rosters.readers.layout import MOST_TITLE_ROWS, find_header
from classroom.rosters.readers.reading import Mapping, Reading
from classroom.rosters.readers.text import Row
from classroom.rosters.readers.workbook_guard import GuardedReader
from classroom.rosters.roster import Refusal

# They are about formatting that would be lost on saving, and we never save.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")

ZERO_PADDED = re.compile("0{2,30}")


def read_workbook(archive: Zip, mapping: Mapping, keep_student_emails: bool) -> Reading:
    with _undamaged():
        sheets = {
            str(sheet.title): sheet
            for sheet in GuardedReader(archive).sheets()
            if sheet.sheet_state == "visible"
        }
    heads = {name: list(islice(_rows(sheet), MOST_TITLE_ROWS)) for name, sheet in sheets.items()}
    filled = [name for name, head in heads.items() if head]
    if not filled:
        raise Refusal(_("There are no names in this list."))
    likely = [name for name in filled if find_header(heads[name])[1]] or filled
    chosen = mapping.get("sheet") or likely[0]
    if chosen not in filled:
        raise Refusal(_("The workbook has no list on a sheet of that name."))

    reading = read_rows(_rows(sheets[chosen]), _("Excel workbook"), mapping, keep_student_emails)
    reading.sheets = filled
    reading.mapping["sheet"] = chosen
    if len(likely) > 1 and not mapping.get("sheet"):
        reading.questions.insert(
            0,
            _("The workbook has several sheets: %(sheets)s. Which one should be imported?")
            % {"sheets": ", ".join(map(shown, likely))},
        )
    elif len(filled) > 1:
        reading.roster.warnings.append(
            _("Only the sheet “%(sheet)s” was read.") % {"sheet": shown(chosen)}
        )
    return reading


def _rows(sheet: Any) -> Iterator[Row]:
    # The size that a sheet states is often wrong, in either direction.
    sheet.reset_dimensions()
    previous = None
    with _undamaged():
        for number, cells in enumerate(sheet.iter_rows(max_col=limits.COLUMNS), 1):
            limits.check_rows(number)
            # One tuple stands for every row that the file leaves out.
            if cells is previous:
                continue
            previous = cells
            texts = {
                index: text
                for index, cell in enumerate(cells)
                if cell is not EMPTY_CELL and (text := _text(cell))
            }
            if texts:
                yield Row(number, [texts.get(index, "") for index in range(max(texts) + 1)])


def _text(cell: Any) -> str:
    """The cell as Excel shows it, near enough for a name or an id."""
    value = cell.value
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    if isinstance(value, int) and ZERO_PADDED.fullmatch(cell.number_format):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, datetime):
        return value.date().isoformat()
    return "" if value is None else unescape(str(value)[:1000]).strip()


@contextmanager
def _undamaged() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    # openpyxl has no error of its own: bad XML can make it raise nearly anything.
    except Exception as error:
        raise Refusal(
            _("The workbook is damaged. Open it in a spreadsheet, and save it as .xlsx or CSV.")
        ) from error
