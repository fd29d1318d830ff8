"""A number line. Adding jumps over it and taking away under it, so jumps never overlap."""

from itertools import pairwise

from classroom.play.worked.drawing.canvas import WIDTH, Canvas, box, hop
from classroom.play.worked.line import Line
from classroom.play.worked.notation import signed

MARGIN = 12
STOP = 16  # half the height of a number on the line
JUMPS = 66  # the height of a row of jumps with their labels
MOST_TICKS = 20


def draw(line: Line) -> Canvas:
    over = JUMPS if any(end > start for start, end in line.jumps) else 6
    under = JUMPS if any(end < start for start, end in line.jumps) else 6
    canvas = Canvas("number-line", over + 2 * STOP + under)
    y = over + STOP
    ticks = _to_scale(line.stops)
    at = ticks or _spread(line.stops)
    canvas.path("axis", f"M2 {y}H{WIDTH - 2}" + "".join(f"M{x} {y - 7}v14" for x in ticks.values()))

    for start, end in line.jumps:
        way = 1 if end > start else -1
        look = "adding" if way > 0 else "taking"
        rise = min(30, 8 + abs(at[end] - at[start]) // 5)
        hop(canvas, look, at[start] + 6 * way, at[end] - 6 * way, y - way * (STOP + 1), way * rise)
        text = f"{'+' if way > 0 else '−'}{abs(end - start)}"
        canvas.label(look, (at[start] + at[end]) // 2, y - way * (STOP + rise + 23), text)
    for stop in line.stops:
        look = "end" if stop == line.sum.value else "start" if stop == line.start else "between"
        width = _width(stop)
        outline = box(at[stop] - width // 2, y - STOP, width, 2 * STOP, 5 if look == "end" else 15)
        canvas.path(f"stop {look}", outline)
        canvas.label(look, at[stop], y, signed(stop))
    return canvas


def _width(stop: int) -> int:
    return max(len(str(stop)), 2) * 11 + 10


def _to_scale(stops: list[int]) -> dict[int, int]:
    """Where each one (or each ten) is marked. Empty if the stops would crowd each other."""
    unit = 10 if stops[-1] - stops[0] > 10 and not any(stop % 10 for stop in stops) else 1
    marks = range(stops[0], stops[-1] + 1, unit)
    if len(marks) > MOST_TICKS:
        return {}
    room = WIDTH - 2 * MARGIN - max(map(_width, stops))
    step = min(64, room // max(len(marks) - 1, 1))
    left = (WIDTH - step * (len(marks) - 1)) // 2
    at = {mark: left + index * step for index, mark in enumerate(marks)}
    crowded = any(at[b] - at[a] < (_width(a) + _width(b)) // 2 + 2 for a, b in pairwise(stops))
    return {} if crowded else at


def _spread(stops: list[int]) -> dict[int, int]:
    """An empty number line: every stop has room, and longer jumps share what is left over."""
    spare = WIDTH - 2 * MARGIN - sum(map(_width, stops))
    even = spare // 3 // max(len(stops) - 1, 1)
    span = max(stops[-1] - stops[0], 1)
    at, used = {}, MARGIN
    for stop in stops:
        at[stop] = used + _width(stop) // 2 + spare * 2 // 3 * (stop - stops[0]) // span
        used += _width(stop) + even
    return at
