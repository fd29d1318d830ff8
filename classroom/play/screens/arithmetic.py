"""What ArithmeTic's templates need beyond the view."""

from dataclasses import dataclass
from typing import Any

from games.arithmetic.state import Phase
from games.arithmetic.view import Mark, View
from games.arithmetic.working import Answer


@dataclass(frozen=True)
class Line:
    """A step of the worked answer, beside what the child made of it."""

    worked: Answer
    mark: Mark | None

    @property
    def from_own_numbers(self) -> bool:
        """An earlier slip meant that the child was asked a different sum."""
        return self.mark is not None and self.mark.answer.question.sum != self.worked.question.sum


def present(view: View, clock_ms: int) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "has_result": view.result is not None,
        "on_table": view.phase in (Phase.TURNS, Phase.LAY_DOWN),
        "my_turn": view.turn == view.seat,
    }
    if neighbour := view.neighbour:
        shown["claim_shown"] = -neighbour.claim if neighbour.turned_round else neighbour.claim
    if result := view.result:
        shown["lines"] = _lines(result.worked, view.marks)
        wrong = (mark.answer for mark in view.marks if not mark.answer.correct)
        shown["mistakes"] = [
            {"sum": one.question.sum, "said": one.said, "typed": True} for one in wrong
        ]
        shown["score"] = result.scores[view.seat]
        shown["board"] = list(zip(result.scores, result.totals, strict=True))
    return shown


def _lines(worked: tuple[Answer, ...], marks: tuple[Mark, ...]) -> list[Line]:
    by_name = {mark.answer.question.name: mark for mark in marks}
    lines = [Line(step, by_name.pop(step.question.name, None)) for step in worked]
    # The child may have been asked a step that right working doesn't have.
    for mark in by_name.values():
        question = mark.answer.question
        lines.append(Line(Answer(question, question.sum.value), mark))
    return lines
