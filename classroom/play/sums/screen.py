"""The waiting screen and the sums, as regions of the table's page."""

from collections.abc import Sequence

from classroom.assignments.models import GameName
from classroom.people.access import students_in
from classroom.people.models import User
from classroom.people.names import short_names
from classroom.play.models import ExtraSum
from classroom.play.names import joined
from classroom.play.screens import regions
from classroom.play.screens.scenes import Chair, Context
from classroom.play.sums import sheet
from classroom.play.sums.situation import Situation
from games import catalog
from games.extra_sums import Kind

Drawn = dict[str, regions.Region]

# All that a poll may replace. The sum and its keypad change only with the child's own move.
POLLED_WHILE_WAITING = ("pause", "centre", "prompt", "mine")
POLLED_BESIDE_SUMS = ("pause", "seats")


def waiting(situation: Situation) -> Drawn:
    return regions.draw_scene("wait", _context(situation))


def polled(situation: Situation, *, beside_sums: bool) -> list[regions.Region]:
    scene, names = ("sums", POLLED_BESIDE_SUMS) if beside_sums else ("wait", POLLED_WHILE_WAITING)
    context = _context(situation)
    return [
        regions.render(name, [f"play/{scene}/{name}.html", f"play/regions/{name}.html"], context)
        for name in names
    ]


def sums(situation: Situation, dealt: ExtraSum, company: Sequence[User]) -> Drawn:
    assignment = situation.assignment
    puzzle = sheet.puzzle_of(dealt, assignment)
    options = catalog.find(assignment.game).options(dealt.options)
    is_arithmetic = assignment.game == GameName.ARITHMETIC
    context = {
        "dealt": dealt,
        "puzzle": puzzle,
        "is_asking": dealt.stage in (dealt.Stage.ASKED, dealt.Stage.CORRECTING),
        "has_key": is_arithmetic and options.level == 3,
        # By the options alone, or the key would tell the child that the answer is below zero.
        "minus": is_arithmetic and not options.no_negatives and puzzle.kind is not Kind.MISSING,
    }
    if len(company) > 1:
        names = short_names({*students_in(assignment.school_class), *company})
        context["whose_turn"] = names[dealt.student_id]
    return regions.draw_scene("sums", _context(situation) | context)


def _context(situation: Situation) -> Context:
    names = [student.given_name for student in situation.who]
    return {
        "situation": situation,
        "assignment": situation.assignment,
        "paused": situation.assignment.paused_at is not None,
        "chairs": [Chair(number, name) for number, name in enumerate(names)],
        "names": joined(names),
    }
