"""The flats, rods and cubes that act out a sum in columns."""

from dataclasses import dataclass
from enum import StrEnum

from classroom.play.worked.columns import Column, Columns
from games.sums import Sum

MOST_TERMS = 3
ROOM = 24  # in rods, side by side
RODS_TO_A_FLAT = 7  # by width


class Fate(StrEnum):
    KEPT = "kept"
    TAKEN = "taken"
    SWAPPED = "swapped"


@dataclass(frozen=True, slots=True)
class Block:
    term: int | None  # None for one that a swap made
    fate: Fate


@dataclass(frozen=True, slots=True)
class Blocks:
    working: Columns
    piles: tuple[tuple[Block, ...], ...]  # ones first

    @property
    def sum(self) -> Sum:
        return self.working.sum


def blocks_for(working: Columns) -> Blocks | None:
    """None if there would be too many to count at a glance."""
    if len(working.sum.terms) > MOST_TERMS or len(working.columns) > 3:
        return None
    if any(column.left > 1 for column in working.columns):
        return None
    piles = tuple(map(_taking if working.taking else _adding, working.columns))
    widths = (0, 1, RODS_TO_A_FLAT)
    if sum(len(pile) * width for pile, width in zip(piles, widths, strict=False)) > ROOM:
        return None
    return Blocks(working, piles)


def _adding(column: Column) -> tuple[Block, ...]:
    owners = [term for term, digit in enumerate(column.digits) for _ in range(digit)]
    fates = [Fate.SWAPPED] * 10 * column.left + [Fate.KEPT] * column.answer
    return tuple(map(Block, [*owners, *[None] * column.right], fates))


def _taking(column: Column) -> tuple[Block, ...]:
    owners = [*[0] * column.digits[0], *[None] * 10 * column.left]
    fates = (
        [Fate.KEPT] * column.answer
        + [Fate.TAKEN] * column.digits[1]
        + [Fate.SWAPPED] * column.right
    )
    return tuple(map(Block, owners, fates))
