from collections import Counter

from benchmarks.rosters import write_export
from classroom.rosters import readers


def test_the_benchmarks_district_is_a_whole_one(tmp_path):
    write_export(tmp_path / "district.zip", 1_000)

    roster = readers.read(tmp_path / "district.zip").roster

    assert Counter(each.kind for each in roster.people) == {"student": 1_000, "teacher": 40}
    assert (len(roster.schools), len(roster.enrolments), roster.warnings) == (2, 1_040, [])
