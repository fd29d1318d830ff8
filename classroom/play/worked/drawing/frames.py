"""Ten-frames, filled along the top row first."""

from classroom.play.worked.drawing.canvas import WIDTH, Canvas, box, cross
from classroom.play.worked.drawing.key import KEY_HEIGHT, draw_key
from classroom.play.worked.frames import Frames

TOP = KEY_HEIGHT + 4
GAP = 16


def draw(frames: Frames) -> Canvas:
    count = 2 if len(frames.counters) > 10 else 1
    cell = 38 if count == 2 else 60
    canvas = Canvas("ten-frames", TOP + 2 * cell + 4)
    stride = 5 * cell + GAP
    left = (WIDTH - count * stride + GAP) // 2

    def counter(term: int, x: int, y: int, size: int = 8, look: str = "") -> None:
        canvas.path(f"piece term-{term} {look}", _shape(term, x, y, size))

    draw_key(canvas, frames.sum, counter)
    for x in range(left, left + count * stride, stride):
        canvas.path("frame", box(x, TOP, 5 * cell, 2 * cell, 4))
        walls = "".join(f"M{x + wall * cell} {TOP}v{2 * cell}" for wall in range(1, 5))
        canvas.path("rule", f"{walls}M{x} {TOP + cell}h{5 * cell}")
    for place, each in enumerate(frames.counters):
        x = left + place // 10 * stride + place % 5 * cell + cell // 2
        y = TOP + place % 10 // 5 * cell + cell // 2
        counter(each.term, x, y, cell * 7 // 20, "counter taken" if each.taken else "counter kept")
        if each.taken:
            canvas.path("crossing", cross(x, y, cell * 7 // 20))
    return canvas


def _shape(term: int, x: int, y: int, r: int) -> str:
    """A circle, square, triangle, diamond or hexagon, so that colour is never the only cue."""
    return (
        box(x - r, y - r, 2 * r, 2 * r, r),
        box(x - r + 1, y - r + 1, 2 * r - 2, 2 * r - 2, 2),
        f"M{x} {y - r}l{r} {2 * r}h{-2 * r}z",
        f"M{x} {y - r}l{r} {r}l{-r} {r}l{-r} {-r}z",
        f"M{x - r} {y}l{r / 2} {-r}h{r}l{r / 2} {r}l{-r / 2} {r}h{-r}z",
    )[term]
