"""Tells from its content what a file is, and hands it to that format's reader."""

import io
import re
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from classroom.rosters.readers import limits
from classroom.rosters.readers.archives import Archive, Zip, base_name
from classroom.rosters.readers.clever import read_clever
from classroom.rosters.readers.exports import Export
from classroom.rosters.readers.faults import naming
from classroom.rosters.readers.oneroster import read_oneroster
from classroom.rosters.readers.reading import Mapping, Reading
from classroom.rosters.readers.text import Text
from classroom.rosters.readers.text_lists import read_text_list
from classroom.rosters.readers.workbooks import read_workbook
from classroom.rosters.roster import Refusal

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
ENCRYPTED_OFFICE = "EncryptedPackage".encode("utf-16-le")
PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp", re.DOTALL)
OTHER_ARCHIVE = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ")
MARKUP = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:<[?!a-zA-Z]|\{\\rtf|\{\s*"|\[\s*[{"])')


@dataclass(frozen=True)
class Request:
    name: str
    mapping: Mapping
    keep_student_emails: bool
    may_be_archive: bool = True


def read_file(data: bytes, request: Request) -> Reading:
    with naming(request.name):
        limits.check_file_size(len(data))
        if not data.startswith(ZIP):
            _refuse_other_files(data)
            return read_text_list(Text.decode(data), request.mapping, request.keep_student_emails)
        archive = Zip(io.BytesIO(data))
        _refuse_other_documents(archive)
        if "[Content_Types].xml" in archive.sizes:
            return read_workbook(archive, request.mapping, request.keep_student_emails)
        if not request.may_be_archive:
            raise Refusal(_("This is a zip inside a zip or a folder. Import it by itself."))
    return read_archive(archive, request)


def read_archive(archive: Archive, request: Request) -> Reading:
    paths = archive.visible()
    names = {base_name(path) for path in paths}
    if len(paths) > 1 and names & {"manifest.csv", "users.csv", "orgs.csv"}:
        return read_oneroster(Export(archive), request.keep_student_emails)
    if len(paths) > 1 and names & {"schools.csv", "sections.csv", "students.csv"}:
        return read_clever(Export(archive), request.keep_student_emails)
    with naming(request.name):
        if len(paths) != 1:
            raise Refusal(
                _(
                    "This holds neither OneRoster’s files (manifest.csv and the rest), "
                    "nor Clever’s five, nor a single class list."
                )
            )
        data = archive.read(paths[0])
    return read_file(data, replace(request, name=paths[0], may_be_archive=False))


def _refuse_other_files(data: bytes) -> None:
    if data.startswith(OLD_OFFICE) and ENCRYPTED_OFFICE in data:
        raise Refusal(_("This workbook has a password. Save it as .xlsx without one."))
    if data.startswith(OLD_OFFICE):
        raise Refusal(_("This is an old Office file, such as .xls. Save it as .xlsx or CSV."))
    if data.startswith(b"%PDF"):
        raise Refusal(
            _("This is a PDF. Paste the names from it, or save the list as .xlsx or CSV.")
        )
    if PICTURE.match(data):
        raise Refusal(_("This is a picture. Type the names, or save the list as .xlsx or CSV."))
    if data.startswith(OTHER_ARCHIVE):
        raise Refusal(_("This kind of archive can’t be read. Unpack it, or save it as a zip."))
    # Some school systems give the name .xls to a web page.
    if MARKUP.match(data[:1000]):
        raise Refusal(
            _(
                "This is a web page, XML, JSON or rich text. "
                "Paste the names from it, or save it as .xlsx or CSV."
            )
        )


def _refuse_other_documents(archive: Archive) -> None:
    paths = archive.sizes
    if "mimetype" in paths and "content.xml" in paths:
        raise Refusal(_("This is an OpenDocument file, such as .ods. Save it as .xlsx or CSV."))
    if any(base_name(path) in ("document.iwa", "index.zip") for path in paths):
        raise Refusal(_("This is a Numbers or Pages file. Save it as .xlsx or CSV, with Export."))
    if "xl/workbook.bin" in paths:
        raise Refusal(_("This is a binary workbook, .xlsb. Save it as .xlsx or CSV."))
    if "word/document.xml" in paths or "ppt/presentation.xml" in paths:
        raise Refusal(
            _(
                "This is a Word or PowerPoint file. "
                "Paste the names from it, or save the list as .xlsx or CSV."
            )
        )
