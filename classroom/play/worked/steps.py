"""A method in a few short steps: the caption, and all that a child who can't see it hears."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.play.worked.blocks import Blocks
from classroom.play.worked.columns import Column, Columns
from classroom.play.worked.frames import Frames
from classroom.play.worked.line import Line
from classroom.play.worked.method import Method, Plain
from classroom.play.worked.notation import signed, written
from games.sums import Sum, Term


@dataclass(frozen=True, slots=True)
class Step:
    """Each sum is shown with its value, so a step can't state a false one."""

    words: str
    sums: tuple[Sum, ...] = ()


def steps_for(method: Method) -> list[Step]:
    steps = [_gathering(part, _("Add these first.")) for part in method.to_add]
    steps += [_gathering(part, _("Add up what you take away.")) for part in method.to_take]
    picture = method.picture
    if picture.sum.doubling:
        number = signed(picture.sum.terms[0].value)
        steps.append(Step(_("Double %(number)s is two lots of %(number)s.") % {"number": number}))
    elif steps and isinstance(picture, Blocks | Columns):
        steps.append(Step(_("Now work out %(sum)s.") % {"sum": written(picture.sum)}))
    match picture:
        case Frames():
            steps += _counting(picture)
        case Line():
            steps += _jumping(picture)
        case Blocks():
            steps += _regrouping(picture.working)
        case Columns():
            steps += _regrouping(picture)
        case Plain():
            steps.append(Step(_("These numbers are too big to draw.")))
    return steps


def _gathering(part: Sum, words: str) -> Step:
    return Step(_("Double it.") if part.doubling else words, (part,))


def _counting(frames: Frames) -> Iterator[Step]:
    first, *rest = frames.sum.terms
    count = first.number
    words = ngettext("Start with %(count)s counter.", "Start with %(count)s counters.", count)
    yield Step(words % {"count": count})
    for term in rest:
        # With two terms, this sum would only repeat the answer beneath it.
        sums = (Sum((Term(count), term)),) if len(rest) > 1 and term.number else ()
        yield Step(_change(term), sums)
        count += term.value
    if len(rest) == 1:
        yield Step(_("Count what is left.") if rest[0].minus else _("Count them all."))


def _jumping(line: Line) -> Iterator[Step]:
    yield Step(_("Start at %(number)s.") % {"number": signed(line.start)})
    for leg in line.legs:
        sums = tuple(Sum.of(start, end - start) for start, end in pairwise(leg.stops))
        if len(sums) < 2:
            yield Step(_change(leg.term), sums if len(line.legs) > 1 else ())
            continue
        words = {
            (False, 2): _("Add %(number)s in two jumps."),
            (False, 3): _("Add %(number)s in three jumps."),
            (True, 2): _("Take away %(number)s in two jumps."),
            (True, 3): _("Take away %(number)s in three jumps."),
        }[leg.term.minus, len(sums)]
        yield Step(words % {"number": leg.term.number}, sums)


def _change(term: Term) -> str:
    if not term.number:
        return _("Taking away 0 changes nothing.") if term.minus else _("Adding 0 changes nothing.")
    words = _("Take away %(number)s.") if term.minus else _("Add %(number)s.")
    return words % {"number": term.number}


def _regrouping(working: Columns) -> list[Step]:
    if working.taking:
        steps = [step for column in working.columns for step in _take(column, working)]
    else:
        steps = [step for column in working.columns for step in _add(column)]
    zeros = [Step(_change(term)) for term in working.sum.terms[1:] if not term.number]
    return steps or zeros[:1] or [Step(_("Put them together."))]


def _add(column: Column) -> Iterator[Step]:
    parts = [digit * 10**column.place for digit in (*column.digits, column.right) if digit]
    if len(parts) > 1:
        words = (_("Add the ones."), _("Add the tens."), _("Add the hundreds."))
        yield Step((*words, _("Add the thousands."))[column.place], (Sum.of(*parts),))
    if count := column.left:
        swaps = (
            ngettext(
                "Swap %(many)s ones for %(count)s ten.",
                "Swap %(many)s ones for %(count)s tens.",
                count,
            ),
            ngettext(
                "Swap %(many)s tens for %(count)s hundred.",
                "Swap %(many)s tens for %(count)s hundreds.",
                count,
            ),
            ngettext(
                "Swap %(many)s hundreds for %(count)s thousand.",
                "Swap %(many)s hundreds for %(count)s thousands.",
                count,
            ),
        )
        yield Step(swaps[column.place] % {"many": count * 10, "count": count})


def _take(column: Column, working: Columns) -> Iterator[Step]:
    swaps = (
        _("Swap 1 ten for 10 ones."),
        _("Swap 1 hundred for 10 tens."),
        _("Swap 1 thousand for 10 hundreds."),
    )
    # An empty column has nothing to lend until it has borrowed, so its swap is told earlier.
    if column.left and not _lends_from_nothing(column):
        last = column.place
        while _lends_from_nothing(working.columns[last + 1]):
            last += 1
        yield from (Step(swaps[place]) for place in range(last, column.place - 1, -1))
    if taken := column.digits[1]:
        words = (
            _("Take away the ones."),
            _("Take away the tens."),
            _("Take away the hundreds."),
            _("Take away the thousands."),
        )
        unit = 10**column.place
        yield Step(words[column.place], (Sum.of((column.answer + taken) * unit, -taken * unit),))


def _lends_from_nothing(column: Column) -> bool:
    return column.right > column.digits[0]
