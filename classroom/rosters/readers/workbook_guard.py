"""Keeps openpyxl from unpacking or parsing more than the limits allow."""

import io
from typing import Any
from xml.parsers import expat

from django.utils.translation import gettext as _
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet

from classroom.rosters.readers import limits
from classroom.rosters.readers.archives import Zip
from classroom.rosters.roster import Refusal

EMPTY_ZIP = b"PK\x05\x06" + bytes(18)
# openpyxl lets go of each row and shared string once it is read, and keeps everything else.
MOST_ELEMENTS_HELD = 200_000
MOST_SHARED_STRINGS = 1_500_000
CHUNK = 256 * 1024


class GuardedReader(ExcelReader):
    """Loads cached values, number formats and sheets, but not charts, links or properties."""

    def __init__(self, archive: Zip) -> None:
        super().__init__(io.BytesIO(EMPTY_ZIP), read_only=True, data_only=True, keep_links=False)
        self.archive: Any = _Parts(archive)
        self.valid_files = list(archive.sizes)

    def sheets(self) -> list[Any]:
        self.read_manifest()
        self.read_strings()
        self.read_workbook()
        parts = [link.target for _sheet, link in self.parser.find_sheets()]
        if len(parts) > limits.SHEETS or len(set(parts)) < len(parts):
            raise Refusal(
                _("The workbook has more sheets than the limit of %(most)d.")
                % {"most": limits.SHEETS}
            )
        apply_stylesheet(self.archive, self.wb)
        self.read_worksheets()
        return list(self.wb.worksheets)

    def read_chartsheet(self, sheet: Any, rel: Any) -> None:
        """A chart holds no names."""


class _Parts:
    """Stands in for the ZipFile. openpyxl parses what it `read`s whole, and streams the rest."""

    def __init__(self, archive: Zip) -> None:
        self._archive = archive
        self._measured: dict[str, bytes] = {}
        self._whole_bytes = 0
        self._elements = self._held = self._rows = self._strings = 0
        self._depth_in_item = self._item_elements = 0

    def namelist(self) -> list[str]:
        return list(self._archive.sizes)

    def read(self, path: str) -> bytes:
        self._whole_bytes += self._archive.sizes[path]
        if self._whole_bytes > limits.WORKBOOK_PART_BYTES:
            raise _too_large()
        return self.open(path).getvalue()

    def open(self, path: str) -> io.BytesIO:
        if path not in self._measured:
            self._measured[path] = self._measure(self._archive.read(path))
        return io.BytesIO(self._measured[path])

    def _measure(self, xml: bytes) -> bytes:
        # No element has more than two tags, so this refuses the worst without parsing it.
        if xml.count(b"<") > 2 * limits.WORKBOOK_ELEMENTS:
            raise _too_large()
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.StartDoctypeDeclHandler = _refuse_entities
        for start in range(0, len(xml), CHUNK):
            before = self._elements
            parser.Parse(xml[start : start + CHUNK])
            if self._rows > limits.WORKBOOK_ROWS:
                raise limits.too_many_rows(limits.WORKBOOK_ROWS)
            if (
                self._elements > limits.WORKBOOK_ELEMENTS
                or self._strings > MOST_SHARED_STRINGS
                or self._held + self._item_elements > MOST_ELEMENTS_HELD
                # No real tag or cell fills a chunk.
                or (self._elements == before and start + CHUNK < len(xml))
            ):
                raise _too_large()
        return xml

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._depth_in_item:
            self._depth_in_item += 1
            self._item_elements += 1
        elif (name := tag.rpartition(":")[2]) in ("row", "si"):
            self._depth_in_item, self._item_elements = 1, 0
            self._rows += name == "row"
            self._strings += name == "si"
        else:
            self._held += 1

    def _end(self, tag: str) -> None:
        if self._depth_in_item:
            self._depth_in_item -= 1


def _refuse_entities(*declaration: object) -> None:
    raise Refusal(_("The workbook defines XML entities, which no spreadsheet does."))


def _too_large() -> Refusal:
    return Refusal(
        _("The workbook holds too much to read. Save the sheet with the names as “CSV UTF-8”.")
    )
