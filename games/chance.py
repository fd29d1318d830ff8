"""Chance from a seed alone. `random` may change between Python versions; SHA-256 will not."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Dice:
    """The same seed and label always give the same result."""

    seed: str

    def _digest(self, label: str) -> bytes:
        return sha256(f"{self.seed}/{label}".encode()).digest()

    def shuffled(self, label: str, items: Sequence[T]) -> tuple[T, ...]:
        order = sorted(range(len(items)), key=lambda position: self._digest(f"{label}/{position}"))
        return tuple(items[position] for position in order)

    def between(self, label: str, lowest: int, highest: int) -> int:
        return lowest + int.from_bytes(self._digest(label)) % (highest - lowest + 1)

    def pick(self, label: str, items: Sequence[T]) -> T:
        return items[self.between(label, 0, len(items) - 1)]

    def happens(self, label: str, percent: int) -> bool:
        return self.between(label, 1, 100) <= percent

    def apart(self, label: str) -> "Dice":
        """Dice that reveal nothing about these, so are safe to hand to a bot."""
        return Dice(self._digest(f"apart/{label}").hex())
