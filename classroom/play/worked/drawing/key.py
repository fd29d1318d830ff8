"""The sum written over a picture, with what stands for each number that is added."""

from collections.abc import Callable

from classroom.play.worked.drawing.canvas import Canvas
from classroom.play.worked.notation import sign
from games.sums import Sum

KEY_HEIGHT = 50
DIGIT, SIGN = 14, 30


def draw_key(canvas: Canvas, question: Sum, sample: Callable[[int, int, int], None]) -> None:
    """`sample(term, x, y)` draws one of a term's counters or blocks.

    It goes above its number: beside it, a circle would read as a nought and a square as a gap.
    """
    numbers = [*(term.number for term in question.terms), question.value]
    width = sum(len(str(number)) for number in numbers) * DIGIT + len(question.terms) * SIGN
    x = (canvas.width - width) // 2
    several = sum(term.value > 0 for term in question.terms) > 1

    def write(text: object, room: int) -> int:
        nonlocal x
        middle, x = x + room // 2, x + room
        canvas.label("large", middle, 32, text)
        return middle

    for index, term in enumerate(question.terms):
        if index:
            write(sign(term), SIGN)
        middle = write(term.number, len(str(term.number)) * DIGIT)
        if several and term.value > 0:
            sample(index, middle, 10)
    write("=", SIGN)
    write(question.value, len(str(question.value)) * DIGIT)
