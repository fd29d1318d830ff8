"""The sum written over a picture, each number beside the thing that stands for it."""

from collections.abc import Callable

from classroom.play.worked.drawing.canvas import Canvas, cross
from classroom.play.worked.notation import sign
from games.sums import Sum

Y = 18
DIGIT, SIGN, SAMPLE = 14, 24, 24


def draw_key(canvas: Canvas, question: Sum, sample: Callable[[int, int, int], None]) -> None:
    """`sample(term, x, y)` draws one of a term's counters or blocks."""
    numbers = [*(term.number for term in question.terms), question.value]
    width = sum(len(str(number)) for number in numbers) * DIGIT
    x = (canvas.width - width - len(question.terms) * (SIGN + SAMPLE)) // 2

    def write(text: object, room: int) -> None:
        nonlocal x
        canvas.label("large", x + room // 2, Y, text)
        x += room

    for index, term in enumerate(question.terms):
        if index:
            write(sign(term), SIGN)
        write(term.number, len(str(term.number)) * DIGIT)
        if term.value < 0:
            canvas.path("crossing", cross(x + SAMPLE // 2, Y, 6))
        elif term.number:
            sample(index, x + SAMPLE // 2, Y)
        x += SAMPLE if term.number else 0
    write("=", SIGN)
    write(question.value, len(str(question.value)) * DIGIT)
