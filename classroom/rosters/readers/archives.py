"""The files in a zip or a folder, read within the limits. Nothing is unpacked to disk."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from django.utils.translation import gettext as _

from classroom.rosters.readers import limits
from classroom.rosters.roster import Refusal

ENCRYPTED = 0x1
ENTRY_SIGNATURE = b"PK\x01\x02"
# What zipfile raises for a damaged archive.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


class Archive:
    """Files by their paths, which use forward slashes."""

    def __init__(self, sizes: dict[str, int]) -> None:
        self.sizes = sizes
        self._read: set[str] = set()

    def visible(self) -> list[str]:
        """Without what macOS, Windows and Excel leave lying about."""
        return [
            path
            for path in self.sizes
            if not any(part.startswith((".", "__MACOSX", "~$")) for part in parts(path))
            and base_name(path) not in ("", "thumbs.db", "desktop.ini")
        ]

    def check_sizes(self, paths: list[str]) -> None:
        if sum(self.sizes[path] for path in self._read.union(paths)) > limits.UNPACKED_BYTES:
            raise Refusal(
                _("Unpacked, this is larger than the limit of %(most)d MB.")
                % {"most": limits.UNPACKED_BYTES // limits.MEGABYTE}
            )

    def read(self, path: str) -> bytes:
        self.check_sizes([path])
        limits.check_file_size(self.sizes[path])
        self._read.add(path)
        return self._bytes(path)

    def _bytes(self, path: str) -> bytes:
        raise NotImplementedError


class Zip(Archive):
    def __init__(self, file: BinaryIO) -> None:
        # zipfile would make an object for each of a million entries before we could count them.
        entries = 0
        while chunk := file.read(limits.MEGABYTE):
            entries += chunk.count(ENTRY_SIGNATURE)
        _check_count(entries)
        with _undamaged():
            self._zip = zipfile.ZipFile(file)
        files = [each for each in self._zip.infolist() if not each.filename.endswith(("/", "\\"))]
        super().__init__({each.filename: each.file_size for each in files})
        if len(self.sizes) < len(files):
            raise Refusal(_("The zip holds two files with the same name."))

    def _bytes(self, path: str) -> bytes:
        entry = self._zip.getinfo(path)
        if entry.flag_bits & ENCRYPTED:
            raise Refusal(_("The zip has a password. Zip the files again without one."))
        # zipfile can't limit how much the other methods unpack at once.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal(_("The zip uses an unusual compression. Make an ordinary zip of it."))
        with _undamaged(), self._zip.open(entry) as member:
            # Asking for a size stops there, even if the header has lied about it.
            return member.read(entry.file_size + 1)


class Folder(Archive):
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        found = list(islice(folder.rglob("*"), limits.FILES + 1))
        _check_count(len(found))
        files = sorted(path for path in found if path.is_file())
        super().__init__(
            {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}
        )

    def _bytes(self, path: str) -> bytes:
        return (self._folder / path).read_bytes()


def parts(path: str) -> tuple[str, ...]:
    return PurePosixPath(path.replace("\\", "/")).parts


def base_name(path: str) -> str:
    return "".join(parts(path)[-1:]).lower()


def _check_count(files: int) -> None:
    if files > limits.FILES:
        raise Refusal(
            _("This holds more files than the limit of %(most)d.") % {"most": limits.FILES}
        )


@contextmanager
def _undamaged() -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, OSError):
        raise Refusal(_("The file is damaged or incomplete. Save or download it again.")) from None
