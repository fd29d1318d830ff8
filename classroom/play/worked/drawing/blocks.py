"""Base-ten blocks on a place-value mat. A ring and an arrow show each swap."""

from collections.abc import Sequence
from dataclasses import dataclass

from classroom.play.worked.blocks import Block, Blocks, Fate
from classroom.play.worked.drawing.canvas import WIDTH, Canvas, box, cross, hop
from classroom.play.worked.drawing.key import KEY_HEIGHT, draw_key
from classroom.play.worked.drawing.places import PLACE_NAMES

MAT, TOP, FOOT, HEIGHT = KEY_HEIGHT, 90, 190, 224
CUBE, ROD, LONG = 12, 9, 90
GAP, APART, PADDING = 4, 12, 12
NARROWEST = 84


@dataclass(frozen=True, slots=True)
class Spot:
    block: Block
    x: int
    y: int
    width: int
    height: int


def draw(blocks: Blocks) -> Canvas:
    taking = blocks.working.taking
    piles = [_laid_out(pile, place) for place, pile in enumerate(blocks.piles)]
    filled = [max((spot.x + spot.width for spot in pile), default=0) for pile in piles]
    widths = [max(width + 2 * PADDING, NARROWEST) for width in filled]
    canvas = Canvas("place-value", HEIGHT, max(WIDTH, sum(widths) + 4))
    extra = min(50, (canvas.width - 4 - sum(widths)) // len(widths))
    widths = [width + extra for width in widths]

    def sample(term: int, x: int, y: int) -> None:
        _block(canvas, Spot(Block(term, Fate.KEPT), x - 7, y - 7, 14, 14), 0, "sample")

    draw_key(canvas, blocks.sum, sample)
    right = (canvas.width + sum(widths)) // 2
    lefts = []
    for column, width, used in zip(blocks.working.columns, widths, filled, strict=True):
        canvas.path("mat", box(right - width, MAT, width, HEIGHT - MAT - 2))
        canvas.path("total", box(right - width, FOOT, width, HEIGHT - FOOT - 2))
        canvas.label("heading", right - width // 2, MAT + 12, PLACE_NAMES[column.place])
        if not column.place or blocks.sum.value >= 10**column.place:
            canvas.label("large", right - width // 2, FOOT + 16, column.answer)
        lefts.append(right - (width + used) // 2)
        right -= width
    for place, pile in enumerate(piles):
        for spot in pile:
            _block(canvas, spot, lefts[place], f"place-{place}")
    for place in range(len(piles) - 1):
        if blocks.working.columns[place].left:
            small = _ring(canvas, piles[place], lefts[place], new=taking)
            large = _ring(canvas, piles[place + 1], lefts[place + 1], new=not taking)
            start, end = (large[1], small[0]) if taking else (small[0], large[1])
            hop(canvas, "swap", start, end, TOP - 4, 5)
    return canvas


def _laid_out(pile: Sequence[Block], place: int) -> list[Spot]:
    """Cubes stand in fives. Whatever a swap uses or makes stands apart from the rest."""
    spots: list[Spot] = []
    x = row = 0
    width, height = ((CUBE, CUBE), (ROD, LONG), (LONG, LONG))[place]
    for index, block in enumerate(pile):
        if index:
            before = pile[index - 1]
            apart = _group(block) != _group(before)
            row = row + 1 if place == 0 and row < 4 and not apart else 0
            if not row:
                x += width + (APART if apart else GAP)
        y = TOP + (row * (CUBE + 6) + 3 if place == 0 else 0)
        spots.append(Spot(block, x, y, width, height))
    return spots


def _group(block: Block) -> tuple[bool, bool]:
    return block.term is None, block.fate is Fate.SWAPPED


def _block(canvas: Canvas, spot: Spot, left: int, look: str) -> None:
    x, y, block = left + spot.x, spot.y, spot.block
    term = "new" if block.term is None else block.term
    canvas.path(f"piece block term-{term} {look} {block.fate}", box(x, y, spot.width, spot.height))
    if spot.height == LONG:
        rows = "".join(f"M{x} {y + step}h{spot.width}" for step in range(ROD, LONG, ROD))
        columns = "".join(f"M{x + step} {y}v{LONG}" for step in range(ROD, spot.width, ROD))
        canvas.path(f"grooves {block.fate}", rows + columns)
    if block.term:
        canvas.path(f"pattern {block.fate}", _pattern(block.term, x, y, spot.width, spot.height))
    if block.fate is Fate.TAKEN:
        reach = max(spot.width // 2, 5)
        canvas.path("crossing", cross(x + spot.width // 2, y + spot.height // 2, reach))


def _pattern(term: int, x: int, y: int, width: int, height: int) -> str:
    """The second term's blocks are dotted and the third's striped."""
    unit = ROD if height == LONG else height
    middles = [left + unit / 2 for left in range(x, x + width, unit)]
    if term == 2:
        return "".join(f"M{middle} {y + 2}v{height - 4}" for middle in middles)
    tops = range(y, y + height, unit)
    return "".join(f"M{middle} {top + unit / 2}h.1" for middle in middles for top in tops)


def _ring(canvas: Canvas, pile: list[Spot], left: int, new: bool) -> tuple[int, int]:
    """Rings what a swap made, or else what it used. Gives where an arrow meets each end."""
    spots = [s for s in pile if (s.block.term is None if new else s.block.fate is Fate.SWAPPED)]
    start, end = left + spots[0].x, left + spots[-1].x + spots[-1].width
    canvas.path("ring", box(start - 4, TOP - 4, end - start + 8, LONG + 8, 6))
    return start + 4, end - 4
