"""Turns whatever list a school has into a Roster. docs/roster-formats.md has the formats."""

import re
from pathlib import Path

from django.utils.translation import gettext as _

from classroom.rosters.readers import limits
from classroom.rosters.readers.archives import Folder
from classroom.rosters.readers.faults import naming
from classroom.rosters.readers.formats import Request, read_archive, read_file
from classroom.rosters.readers.reading import Column, Field, Mapping, NameOrder, Reading
from classroom.rosters.readers.text import Text
from classroom.rosters.readers.text_lists import read_text_list
from classroom.rosters.roster import Refusal

__all__ = ["Column", "Field", "Mapping", "NameOrder", "Reading", "read", "read_text"]


def read(
    source: Path | bytes,
    *,
    name: str = "",
    mapping: Mapping | None = None,
    keep_student_emails: bool = False,
) -> Reading:
    """Reads a file or a folder, or raises Refusal. `name` is only for messages."""
    if isinstance(source, bytes):
        return read_file(source, Request(name, mapping or {}, keep_student_emails))
    request = Request(name or source.name, mapping or {}, keep_student_emails)
    try:
        with naming(request.name):
            content = Folder(source) if source.is_dir() else _contents(source)
        if isinstance(content, Folder):
            return read_archive(content, request)
    except OSError as error:
        raise Refusal(
            _("%(file)s can’t be opened: %(cause)s.")
            % {"file": request.name, "cause": error.strerror}
        ) from None
    return read_file(content, request)


def read_text(
    text: str, *, mapping: Mapping | None = None, keep_student_emails: bool = False
) -> Reading:
    """Reads what was typed or pasted, or raises Refusal."""
    limits.check_file_size(len(text))
    # Word processors have line breaks of their own.
    data = re.sub("[\v\f\x85\u2028\u2029]", "\n", text).encode(errors="ignore")
    return read_text_list(Text(data), mapping or {}, keep_student_emails)


def _contents(file: Path) -> bytes:
    limits.check_file_size(file.stat().st_size)
    with file.open("rb") as stream:
        # A pipe has no size to check beforehand.
        return stream.read(limits.FILE_BYTES + 1)
