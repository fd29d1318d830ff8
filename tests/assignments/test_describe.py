import pytest

from classroom.assignments.describe import options_label, summary
from classroom.assignments.models import Assignment


@pytest.mark.parametrize(
    ("game", "rounds", "options", "expected"),
    [
        ("arithmetic", 1, {}, "Level 1 · 1 round"),
        ("arithmetic", 5, {"level": 2, "no_negatives": True}, "Level 2 · 5 rounds · no negatives"),
        (
            "arithmetic",
            2,
            {"every_step": False, "neighbour_check": False},
            "Level 1 · 2 rounds · score only · no neighbour check",
        ),
        (
            "arithmetic",
            2,
            {"laps_before_knock": 2, "turn_seconds": 90},
            "Level 1 · 2 rounds · knock after 2 laps · 90 seconds a turn",
        ),
        ("snap", 3, {"round_seconds": 60}, "Race · Within 20 · 3 rounds · 1 minute a round"),
        (
            "snap",
            3,
            {"deck": "tens"}
            | dict.fromkeys(("simplified", "addition_only", "check_at_once", "play_on"), True),
            "Simplified · Tens · 3 rounds · addition only · checked at once · play on",
        ),
    ],
)
def test_a_summary_names_what_differs_from_the_printed_rules(game, rounds, options, expected):
    assert summary(Assignment(game=game, rounds=rounds, options=options)) == expected


def test_a_level_or_deck_has_a_label():
    assert options_label("arithmetic", {"level": 2}) == "Level 2"
    assert options_label("snap", {"deck": "within-10", "simplified": True}) == "Within 10"
