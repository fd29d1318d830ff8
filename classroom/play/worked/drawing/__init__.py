"""Lays a picture out as paths and labels. Their looks are in `worked.css`."""

from classroom.play.worked.blocks import Blocks
from classroom.play.worked.columns import Columns
from classroom.play.worked.drawing import blocks, chart, frames, line
from classroom.play.worked.drawing.canvas import Canvas
from classroom.play.worked.frames import Frames
from classroom.play.worked.line import Line
from classroom.play.worked.method import Picture, Plain


def draw(picture: Picture) -> Canvas:
    match picture:
        case Frames():
            return frames.draw(picture)
        case Line():
            return line.draw(picture)
        case Blocks():
            return blocks.draw(picture)
        case Columns():
            return chart.draw(picture)
        case Plain():
            return chart.draw_plain(picture.sum)
