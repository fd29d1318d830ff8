"""Turns a text file into numbered rows of cells."""

import csv
import io
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import charset_normalizer
from django.utils.translation import gettext as _

from classroom.rosters.readers import limits
from classroom.rosters.readers.faults import RowRefusal
from classroom.rosters.roster import Refusal

# A few names are too little to tell more encodings apart. Each has its name if it is a guess.
ENCODINGS = {"utf_8": "", "utf_16": "", "utf_32": "", "cp1252": "Windows-1252"}
# "José" is good UTF-16 too, so without a byte-order mark it is only for files full of zeros.
WIDE_ENCODINGS = {"utf_16": "", "utf_32": "", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}
SEPARATORS = "\t;,|"
# Excel obeys this first line, so exports made for Excel have it.
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
SPACE_AFTER_QUOTE = re.compile(r'" +(?=[\t;,|]|$)')
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19\x1b]")
# An empty row, or a line drawn across a pasted table.
BLANK = re.compile(r"[-\s=_*+:|`]*")


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass(frozen=True)
class Text:
    data: bytes
    codec: str = "utf_8"
    # The encoding's name, if the file didn't make it plain.
    guessed_encoding: str = ""

    @classmethod
    def decode(cls, data: bytes) -> "Text":
        limits.check_rows(max(data.count(b"\n"), data.count(b"\r")))
        candidates = WIDE_ENCODINGS if 4 * data.count(0) > len(data) else ENCODINGS
        matches = charset_normalizer.from_bytes(
            data, cp_isolation=list(candidates), threshold=math.inf, preemptive_behaviour=False
        )
        # A list of names from several scripts scores as noise, but valid UTF-8 is no accident.
        utf_8 = (match for match in matches if "utf_8" in match.could_be_from_charset)
        match = next(utf_8, matches.best())
        if match is None:
            raise _not_text()
        return cls(data, match.encoding, candidates[match.encoding])

    def separators(self) -> str:
        """Those that the file may be using."""
        declared = SEPARATOR_LINE.fullmatch(next(self._lines(), ""))
        return declared[1] if declared and declared[1] in SEPARATORS else SEPARATORS

    def rows(self, separator: str) -> Iterator[Row]:
        """The rows that aren't empty. With no separator, each line is one cell."""
        number = length = 0

        def lines() -> Iterator[str]:
            nonlocal length
            for line in self._lines():
                if CONTROL_CHARACTER.search(line):
                    raise RowRefusal(
                        number + 1,
                        _(
                            "This has control characters, so it may not be text. "
                            "Save the list as “CSV UTF-8” or as .xlsx."
                        ),
                    )
                length += len(line)
                if length > limits.ROW_CHARACTERS:
                    raise RowRefusal(
                        number + 1, _("This row is too long. It may have an unclosed quote mark.")
                    )
                yield SPACE_AFTER_QUOTE.sub('"', line) if '" ' in line else line

        records: Iterator[list[str]] = (
            csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True)
            if separator
            else ([line.strip()] for line in lines())
        )
        try:
            for number, cells in enumerate(records, 1):
                length = 0
                limits.check_rows(number)
                if number == 1 and SEPARATOR_LINE.fullmatch(separator.join(cells)):
                    continue
                if not BLANK.fullmatch("".join(cells)):
                    yield Row(number, cells)
        except csv.Error:
            raise RowRefusal(number + 1, _("A quote mark is unclosed or out of place.")) from None

    def _lines(self) -> Iterator[str]:
        stream = io.TextIOWrapper(io.BytesIO(self.data), self.codec)
        try:
            while line := stream.readline(limits.ROW_CHARACTERS + 1):
                # Files that were joined together have a byte-order mark for each part.
                yield line.lstrip("\ufeff").rstrip("\x1a")
        except UnicodeError:
            raise _not_text() from None


def _not_text() -> Refusal:
    return Refusal(_("This isn’t text that can be read. Save it as “CSV UTF-8” or as .xlsx."))
