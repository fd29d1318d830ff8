from benchmarks import diagnosis
from benchmarks.diagnosis import Case, summary
from classroom.assignments.presets import PRESETS
from scoring.diagnosis import Slip, habits


def test_a_sample_of_simulated_children_meets_the_bars():
    planted = summary([diagnosis.with_habit(slip, n) for slip in Slip for n in range(12)])

    assert planted["found"] >= diagnosis.FOUND_BAR
    assert planted["second_habit"] <= diagnosis.SECOND_BAR
    for child in (diagnosis.careless, diagnosis.guesser):
        assert sum(bool(habits(child(n))) for n in range(100)) <= diagnosis.FLAGGED_BAR


def test_a_habit_is_found_in_games_only_if_they_let_it_show():
    for name in ("arithmetic-6", "snap-7"):
        assert diagnosis.playing(PRESETS[name], Slip.DROPPED_TERM, 0).named == {Slip.DROPPED_TERM}
    assert diagnosis.playing(PRESETS["arithmetic-6"], Slip.NOT_DOUBLED, 0).shown == 0


def test_only_habits_shown_four_times_count_toward_finding():
    one, other = Slip.OFF_BY_ONE, Slip.DROPPED_TERM
    cases = [Case(one, 3, set()), Case(one, 4, {one}), Case(one, 9, {other}), Case(one, 0, {other})]

    assert summary(cases) == {"children": 4, "shown": 50, "found": 50, "second_habit": 50}
