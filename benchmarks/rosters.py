"""How the time and memory of `tallyhand import_roster` grow from 5,000 students to 50,000."""

import csv
import io
import json
import os
import sqlite3
import subprocess
import sys
import time
import zipfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
TIMES_LARGER = 10
MOST_TIMES_SLOWER = 12
MOST_MEGABYTES = 500
CLASS_SIZE, SCHOOL_SIZE = 25, 500
RUNS = {"first": "first import", "again": "the same again"}
GIVEN = ("Ana", "Ben", "Zoë", "Kofi", "Søren", "Mei", "Omar", "Ivy", "Sam", "Noor", "Luis")
SYLLABLES = ("ra", "mo", "ki", "lu", "ne", "sa", "to", "vi", "de", "ña")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--students", type=int, default=50_000, help="in the larger district; a tenth in the other"
    )


def measure(arguments: Namespace) -> dict[str, Any]:
    load = os.getloadavg()[0]
    small, large = (_district(arguments.students // each) for each in (TIMES_LARGER, 1))
    ratios = {run: round(large[run]["seconds"] / small[run]["seconds"], 1) for run in RUNS}
    peak = max(large[run]["megabytes"] for run in RUNS)
    return {
        "small": small,
        "large": large,
        "times_slower": ratios,
        "peak_megabytes": peak,
        "load_average": round(load, 1),
        "passed": max(ratios.values()) <= MOST_TIMES_SLOWER and peak < MOST_MEGABYTES,
    }


def lines(result: dict[str, Any]) -> Iterator[str]:
    for district in (result["small"], result["large"]):
        for run, words in RUNS.items():
            figures = district[run]
            yield (
                f"{district['students']:>7,} students, {words}: {figures['seconds']} s "
                f"({figures['cpu_seconds']} s of CPU), {figures['megabytes']} MB"
            )
    yield (
        f"{TIMES_LARGER} times the students took {max(result['times_slower'].values())} times as "
        f"long (at most {MOST_TIMES_SLOWER}), in {result['peak_megabytes']} MB "
        f"(under {MOST_MEGABYTES}): {'passed' if result['passed'] else 'FAILED'}."
    )


def _district(students: int) -> dict[str, Any]:
    """The whole command each time, on a SQLite database that is migrated beforehand."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        export = folder / "district.zip"
        write_export(export, students)
        _run(folder, "migrate")
        result: dict[str, Any] = {"students": students}
        for run in RUNS:
            result[run] = _run(folder, "import_roster", str(export), "--json")
            has_changes = bool(json.loads((folder / "output").read_text())["changes"])
            if _enrolled(folder) != students or has_changes != (run == "first"):
                raise RuntimeError(f"The {run} import of {students} students went wrong.")
        return result


def _run(folder: Path, *arguments: str) -> dict[str, float]:
    environment = os.environ | {"TALLYHAND_DATA_DIR": str(folder / "data")}
    with (folder / "output").open("w") as output:
        began = time.perf_counter()
        command = [sys.executable, str(MANAGE), *arguments]
        process = subprocess.Popen(command, stdout=output, env=environment)
        _pid, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return {
        "seconds": round(seconds, 1),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
        "megabytes": round(kilobytes / 1024),
    }


def _enrolled(folder: Path) -> int:
    with closing(sqlite3.connect(folder / "data" / "tallyhand.sqlite3")) as link:
        query = "SELECT count(*) FROM people_enrolment WHERE role = 'student' AND ends_on IS NULL"
        return int(link.execute(query).fetchone()[0])


def write_export(path: Path, students: int) -> None:
    """OneRoster 1.1, in bulk, with a teacher for each class."""
    children = range(students)
    classes = range(-(-students // CLASS_SIZE))
    people = [("student", n, n // CLASS_SIZE) for n in children]
    people += [("teacher", n, n) for n in classes]

    def school(class_number: int) -> str:
        return f"school-{class_number * CLASS_SIZE // SCHOOL_SIZE}"

    def user(role: str, n: int, class_number: int) -> list[str]:
        family_name = "".join(SYLLABLES[int(digit)] for digit in str(n)).title()
        names = [GIVEN[n % len(GIVEN)], family_name, f"{role}{n}@district.example"]
        return [f"{role}-{n}", "true", school(class_number), role, *names, "02", "unneeded"]

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:

        def write(name: str, columns: str, rows: Iterable[list[str]]) -> None:
            text = io.StringIO()
            writer = csv.writer(text)
            writer.writerow(["sourcedId", "status", "dateLastModified", *columns.split()])
            writer.writerows([key, "", "", *rest] for key, *rest in rows)
            archive.writestr(f"{name}.csv", text.getvalue())

        modes = "".join(
            f"file.{each},bulk\n" for each in ("orgs", "classes", "users", "enrollments")
        )
        archive.writestr("manifest.csv", f"propertyName,value\noneroster.version,1.1\n{modes}")
        schools = dict.fromkeys(map(school, classes))
        write("orgs", "name type", ([key, key.title(), "school"] for key in schools))
        write(
            "classes",
            "title grades schoolSourcedId",
            ([f"class-{n}", f"Room {n}", "02", school(n)] for n in classes),
        )
        write(
            "users",
            "enabledUser orgSourcedIds role givenName familyName email grades password",
            (user(*each) for each in people),
        )
        write(
            "enrollments",
            "classSourcedId userSourcedId role",
            ([f"in-{role}-{n}", f"class-{at}", f"{role}-{n}", role] for role, n, at in people),
        )
