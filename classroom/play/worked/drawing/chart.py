"""The column method, for more than blocks can show."""

from classroom.play.worked.columns import Column, Columns
from classroom.play.worked.drawing.canvas import WIDTH, Canvas, box
from classroom.play.worked.drawing.places import PLACE_NAMES
from classroom.play.worked.notation import sign, signed
from games.sums import Sum

COLUMN, HEADING, SWAPS, ROW, TOTAL = 90, 26, 24, 28, 36
DIGIT = 15


def draw(working: Columns) -> Canvas:
    terms = working.sum.terms
    top = HEADING + (SWAPS if any(column.left for column in working.columns) else 4)
    foot = top + len(terms) * ROW + 2
    canvas = Canvas("place-value", foot + TOTAL + 2)
    right = (WIDTH + len(working.columns) * COLUMN + 30) // 2
    for column in working.columns:
        left = right - (column.place + 1) * COLUMN
        x = left + COLUMN // 2
        canvas.path("mat", box(left, 2, COLUMN, foot - 2))
        canvas.path("total", box(left, foot, COLUMN, TOTAL))
        canvas.label("heading", x, HEADING // 2 + 2, PLACE_NAMES[column.place])
        for row, term in enumerate(terms):
            if not column.place or term.number >= 10**column.place:
                canvas.label("large", x, top + row * ROW + ROW // 2, column.digits[row])
        if not column.place or working.sum.value >= 10**column.place:
            canvas.label("large", x, foot + TOTAL // 2, column.answer)
        _swaps(canvas, column, working.taking, x, top)
    canvas.label("large", left - 16, foot - 2 - ROW // 2, "−" if working.taking else "+")
    canvas.label("large", left - 16, foot + TOTAL // 2, "=")
    return canvas


def _swaps(canvas: Canvas, column: Column, taking: bool, x: int, top: int) -> None:
    y = top - SWAPS // 2 + 2
    if taking and (column.left or column.right):
        canvas.path("crossing thin", f"M{x - 10} {top + ROW - 6}l20 {12 - ROW}")
        canvas.label("swap", x, y, column.answer + column.digits[1])
    elif not taking and column.right:
        canvas.label("swap", x, y, f"+{column.right}")


def draw_plain(question: Sum) -> Canvas:
    """The numbers lined up by place over their answer, and no more."""
    first, *rest = question.terms
    rows = [("", signed(first.value)), *((sign(term), str(term.number)) for term in rest)]
    answer = signed(question.value)
    width = (max(len(answer), *(len(number) for _, number in rows)) + 3) * DIGIT
    foot = len(rows) * ROW + 10
    canvas = Canvas("place-value", foot + TOTAL + 2, max(WIDTH, width + 4))
    left = (canvas.width - width) // 2
    canvas.path("mat", box(left, 2, width, foot - 2))
    canvas.path("total", box(left, foot, width, TOTAL))
    middles = [*range(6 + ROW // 2, foot - 4, ROW), foot + TOTAL // 2]
    for (before, number), y in zip([*rows, ("=", answer)], middles, strict=True):
        canvas.label("large", left + DIGIT, y, before)
        canvas.label("large lined-up", left + width - DIGIT // 2, y, number)
    return canvas
