import random
import struct
import tracemalloc
import zipfile
import zlib

import pytest

from classroom.rosters.readers import limits, read, read_text, workbook_guard
from classroom.rosters.roster import Refusal
from tests.rosters.readers.files import (
    CLEVER,
    ONEROSTER,
    names,
    raw_workbook,
    refusal,
    text_row,
    unzipped,
    workbook,
    zipped,
)

FLAGS, CHECKSUM, UNPACKED_SIZE = 8, 16, 24
OWLS = [["First name", "Last name", "ID"], ["Ana", "Ruiz", 1], ["Bo", "Li", 2]]


def with_header(data, name, changes):
    """The zip, with numbers changed in one file's entry in its directory."""
    data = bytearray(data)
    entry = data.rindex(name.encode()) - 46
    for offset, value in changes.items():
        struct.pack_into("<H" if offset == FLAGS else "<I", data, entry + offset, value)
    return bytes(data)


def test_a_large_file_is_refused_by_its_size(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert refusal(tmp_path / "big.csv") == "big.csv: The file is larger than the limit of 200 MB."


@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_too_many_rows(line_end):
    text = "Ana" + line_end * (limits.ROWS + 1)
    assert "more rows than the limit" in refusal(text.encode())
    assert "users.csv: The file has more rows" in refusal(zipped(ONEROSTER | {"users.csv": text}))


@pytest.mark.parametrize("row", ["," * 200_000, '"\n",' * 50_000], ids=["line", "lines"])
def test_an_endless_row(row):
    assert refusal(f"First,Last\n{row}".encode()).startswith("Row 2: This row is too long.")


@pytest.mark.parametrize("data", [b"Ana\nBo\nCy", zipped(ONEROSTER), zipped(CLEVER)], ids="LOC")
def test_too_many_people(data, monkeypatch):
    count = len(read(data).roster.people)
    monkeypatch.setattr(limits, "PEOPLE", count)
    assert len(read(data).roster.people) == count
    monkeypatch.setattr(limits, "PEOPLE", count - 1)
    assert "more people than the limit" in refusal(data)


def test_too_many_files():
    assert "more files than the limit" in refusal(zipped({str(n): "" for n in range(2_001)}))


def test_a_zip_that_admits_its_size_is_not_unpacked():
    data = zipped(ONEROSTER)
    for name in ("users.csv", "classes.csv", "enrollments.csv"):
        data = with_header(data, name, {UNPACKED_SIZE: 150 * limits.MEGABYTE})
    assert "Unpacked, this is larger than the limit of 400 MB." in refusal(data)


@pytest.mark.parametrize("forges_checksum", [False, True])
@pytest.mark.parametrize("part", ["users.csv", "xl/styles.xml"])
def test_a_zip_that_lies_about_its_size_is_unpacked_no_further(part, forges_checksum):
    files = ONEROSTER if part == "users.csv" else unzipped(workbook(Owls=OWLS))
    lies = {UNPACKED_SIZE: 10} | ({CHECKSUM: zlib.crc32(b"x" * 10)} if forges_checksum else {})
    data = with_header(zipped(files | {part: b"x" * 20 * limits.MEGABYTE}), part, lies)
    tracemalloc.start()
    try:
        refusal(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 10 * limits.MEGABYTE


def test_files_that_are_not_needed_are_never_opened():
    data = zipped(ONEROSTER | {"demographics.csv": "x"})
    assert read(with_header(data, "demographics.csv", {UNPACKED_SIZE: 2**31})).roster.people


def test_zips_that_cannot_be_unpacked_safely():
    assert "unusual compression" in refusal(zipped({"a.csv": "Ana"}, zipfile.ZIP_BZIP2))
    assert "has a password" in refusal(with_header(zipped({"a.csv": "Ana"}), "a.csv", {FLAGS: 1}))


WORKBOOK_BOMBS = {
    "entities": (
        lambda: raw_workbook(text_row(1, "&a;"), doctype='<!DOCTYPE x [<!ENTITY a "Ana">]>'),
        "XML entities",
    ),
    "a far row": (lambda: raw_workbook(text_row(2_000_000_000, "Ana")), "more rows"),
    "rows": (lambda: raw_workbook("<row/>" * (limits.WORKBOOK_ROWS + 1)), "more rows"),
    "cells in a row": (lambda: raw_workbook(f"<row>{'<c/>' * 300_000}</row>"), "too much"),
    "other elements": (lambda: raw_workbook("", before="<x/>" * 300_000), "too much"),
    "a long string": (
        lambda: raw_workbook("", strings=f"<si><t>{'a' * 10**6}</t></si>"),
        "too much",
    ),
    "styles": (
        lambda: zipped(unzipped(workbook(Owls=OWLS)) | {"xl/styles.xml": " " * 6 * 10**6}),
        "too much",
    ),
    "sheets": (lambda: workbook(**{f"S{n}": [] for n in range(101)}), "more sheets"),
}


@pytest.mark.parametrize(("make", "message"), WORKBOOK_BOMBS.values(), ids=WORKBOOK_BOMBS)
def test_workbook_bombs(make, message):
    assert message in refusal(make())


@pytest.mark.parametrize(
    ("module", "limit"), [(workbook_guard, "MOST_SHARED_STRINGS"), (limits, "WORKBOOK_ELEMENTS")]
)
def test_too_many_shared_strings(module, limit, monkeypatch):
    data = raw_workbook(text_row(1, "Ana"), strings="<si/>" * 1_001)
    assert names(read(data)) == [("Ana", "")]
    monkeypatch.setattr(module, limit, 1_000)
    assert "too much" in refusal(data)


JUNK = [
    *(bytes([byte]) for byte in b'",;\t|\r\n\0%<&\xff\x81'),
    *(
        text.encode()
        for text in ("%(x)s", "{}", "\ufeff", "sep=", "Name", "tobedeleted", "9" * 400)
    ),
]


def damaged(chance, data):
    data = bytearray(data.encode() if isinstance(data, str) else data)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        junk = chance.choice([b"", chance.choice(JUNK), chance.randbytes(chance.randint(1, 4))])
        data[start : start + chance.choice([0, 1, len(junk), 20])] = junk
    return bytes(data)


def junk(chance, book):
    files = chance.choice([ONEROSTER, CLEVER, book])
    name = chance.choice(sorted(files))
    return chance.choice(
        [
            lambda: chance.randbytes(chance.randrange(60)),
            lambda: b"".join(chance.choices(JUNK, k=chance.randrange(12))),
            lambda: damaged(chance, "Name,ID,Role,Class\nAna Ruiz,1,student,A\nBo Li,2,teacher,B"),
            lambda: damaged(chance, zipped(files)),
            lambda: zipped(files | {name: damaged(chance, files[name])}),
        ]
    )()


def test_junk_is_read_or_refused_and_nothing_else():
    book = unzipped(workbook(Owls=OWLS))
    refused = 0
    for seed in range(500):
        data = junk(random.Random(seed), book)
        try:
            reading = read(data) if seed % 5 else read_text(data.decode(errors="surrogateescape"))
        except Refusal:
            refused += 1
        else:
            people = [each for each in reading.roster.people if not each.gone]
            assert all(0 < len(each.given_name) <= 100 for each in people), seed
    assert 100 < refused < 500
