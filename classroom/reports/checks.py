"""Neighbour checks, which are reported apart from accuracy."""

from collections.abc import Iterable
from dataclasses import dataclass

from classroom.play.models import NeighbourCheck


@dataclass(frozen=True)
class Checking:
    mistakes: int = 0  # wrong scores that the child was shown
    caught: int = 0
    right_scores: int = 0
    false_alarms: int = 0

    @property
    def checks(self) -> int:
        return self.mistakes + self.right_scores


def tally(checks: Iterable[NeighbourCheck]) -> Checking:
    """To disagree with a wrong score is to catch it, whatever number was offered instead."""
    verdicts = [
        (check.claimed != check.true_score, check.said != check.claimed) for check in checks
    ]
    return Checking(
        mistakes=sum(wrong for wrong, _ in verdicts),
        caught=verdicts.count((True, True)),
        right_scores=sum(not wrong for wrong, _ in verdicts),
        false_alarms=verdicts.count((False, True)),
    )
