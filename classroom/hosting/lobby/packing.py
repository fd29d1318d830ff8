"""Packs children into teams, or seats into tables, moving as few as it can. Pure.

In order of importance: a group plays one set of options; pairs are kept apart; nobody is alone;
there are few groups; they are of even size.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2s
from itertools import count
from math import ceil

Pairs = Collection[frozenset[int]]


def luck(*about: object) -> float:
    """From 0 to 1, and the same for the same things in every process."""
    return int.from_bytes(blake2s(repr(about).encode(), digest_size=6).digest()) / 2**48


def clash(some: Iterable[int], others: Collection[int], apart: Pairs) -> bool:
    return bool(apart) and any(frozenset((a, b)) in apart for a in some for b in others)


@dataclass(frozen=True)
class Unit:
    """Children who can't be split: those at one device, or a team."""

    key: int
    children: tuple[int, ...]
    options: int
    weight: int  # the room that they take in a group
    accuracy: float | None = None


@dataclass
class Packing:
    size: int
    most: int  # which a group may reach, to save somebody from being alone
    apart: Pairs
    seed: str
    groups: dict[int, list[Unit]] = field(default_factory=dict)

    def add(self, unit: Unit) -> None:
        roomy = self._with_room(unit, self._playing(unit.options), self.size)
        if roomy:
            self.groups[roomy[0]].append(unit)
        else:
            number = self._open([unit])
            if self.size == 2:
                self._stir(number, unit)
        self._tidy(unit.options)

    def remove(self, keys: Collection[int]) -> None:
        changed = {unit.options for unit in self._units(self.groups) if unit.key in keys}
        staying = {n: [u for u in units if u.key not in keys] for n, units in self.groups.items()}
        self.groups = {number: units for number, units in staying.items() if units}
        for options in sorted(changed):
            self._tidy(options)

    def add_alike(self, units: Sequence[Unit]) -> None:
        """Units with the same options. Those of unknown accuracy fall anywhere, not last."""
        known = self._ranked(units)
        place = {unit: (index + 0.5) / len(known) for index, unit in enumerate(known)}
        targets = self._open_enough(units)
        for unit in sorted(units, key=lambda each: place.get(each, luck(self.seed, each.key))):
            self._put(unit, [n for n in targets if self._weight(n) + unit.weight <= targets[n]])
        self._finish(units[0].options)

    def add_mixed(self, units: Sequence[Unit]) -> None:
        """Units with the same options, dealt to and fro so that each group has a spread."""
        targets = self._open_enough(units)
        unknown = [unit for unit in units if unit.accuracy is None]
        order, room = list(targets), max(self.size, *targets.values())
        for index, unit in enumerate([*self._ranked(units), *self._shuffled(unknown)]):
            if index % len(order) == 0:
                order.reverse()
            roomy = [number for number in order if self._weight(number) + unit.weight <= room]
            self._put(unit, sorted(roomy, key=self._weight))
        self._finish(units[0].options)

    def numbered(self) -> dict[int, list[Unit]]:
        """From 1 with no gaps. The last groups fill any, so that the rest keep their numbers."""
        total = len(self.groups)
        gaps = (number for number in count(1) if number not in self.groups)
        closed = {n if n <= total else next(gaps): self.groups[n] for n in sorted(self.groups)}
        return dict(sorted(closed.items()))

    def _open_enough(self, units: Sequence[Unit]) -> dict[int, int]:
        """Empty groups, and the weight that each should reach."""
        total = sum(unit.weight for unit in units)
        wanted = ceil(total / self.size)
        if self.most > self.size:
            wanted = min(wanted, max(1, total // 2))
        numbers = [self._open([]) for _ in range(wanted)]
        each, left_over = divmod(total, wanted)
        # By luck, or a table's size would tell which end of the class it came from.
        larger = sorted(numbers, key=lambda number: luck(self.seed, "larger", number))[:left_over]
        return {number: each + (number in larger) for number in numbers}

    def _put(self, unit: Unit, choices: Sequence[int]) -> None:
        self.groups[choices[0] if choices else self._open([])].append(unit)

    def _finish(self, options: int) -> None:
        self.groups = {number: units for number, units in self.groups.items() if units}
        for number in self._playing(options):
            for unit in list(self.groups[number]):
                if not self._welcomes(number, unit, without=unit):
                    self._part(number, unit)
        self._tidy(options)

    def _part(self, home: int, unit: Unit) -> None:
        """Swap with whoever is most like them, or else start a group."""
        if swaps := self._swaps(home, unit):
            number, other = min(swaps, key=lambda swap: _unlikeness(unit, swap[1]))
            self._move(other, number, home)
        else:
            number = self._open([])
        self._move(unit, home, number)

    def _stir(self, home: int, unit: Unit) -> None:
        """Swap with anyone, or twos would simply be those who came in together."""
        if swaps := self._swaps(home, unit):
            number, other = min(swaps, key=lambda swap: luck(self.seed, unit.key, swap[1].key))
            self._move(other, number, home)
            self._move(unit, home, number)

    def _swaps(self, home: int, unit: Unit) -> list[tuple[int, Unit]]:
        return [
            (number, other)
            for number in self._playing(unit.options)
            for other in self.groups[number]
            if number != home
            and other.weight == unit.weight
            and self._welcomes(number, unit, without=other)
            and self._welcomes(home, other, without=unit)
        ]

    def _tidy(self, options: int) -> None:
        while self._close_one(options):
            pass
        while self._even_out(options):
            pass
        for number in self._playing(options):
            if self._weight(number) == 1:
                self._find_company(number)

    def _close_one(self, options: int) -> bool:
        numbers = self._playing(options)
        if len(numbers) <= ceil(sum(map(self._weight, numbers)) / self.size):
            return False
        for closing in sorted(numbers, key=lambda number: (self._weight(number), -number)):
            before = {number: list(units) for number, units in self.groups.items()}
            others = [number for number in numbers if number != closing]
            if all(self._rehouse(unit, others) for unit in self.groups.pop(closing)):
                return True
            self.groups = before
        return False

    def _rehouse(self, unit: Unit, numbers: Sequence[int]) -> bool:
        """In a free place, or in that of somebody who can take a free place."""
        if roomy := self._with_room(unit, numbers, self.size):
            self.groups[roomy[0]].append(unit)
            return True
        unfilled = [number for number in numbers if self._weight(number) < self.size]
        for number in numbers:
            for other in self.groups[number]:
                fits = self._weight(number) - other.weight + unit.weight <= self.size
                if not (fits and self._welcomes(number, unit, without=other)):
                    continue
                if roomy := self._with_room(other, [n for n in unfilled if n != number], self.size):
                    self._move(other, number, roomy[0])
                    self.groups[number].append(unit)
                    return True
        return False

    def _even_out(self, options: int) -> bool:
        weights = {number: self._weight(number) for number in self._playing(options)}
        for light in sorted(weights, key=weights.__getitem__):
            heavier = [number for number in weights if weights[number] > weights[light] + 1]
            heavier.sort(key=lambda number: (-weights[number], luck(self.seed, light, number)))
            for heavy in heavier:
                for unit in self._shuffled(self.groups[heavy], light):
                    evens = unit.weight < weights[heavy] - weights[light]
                    fits = weights[light] + unit.weight <= self.most
                    if evens and fits and self._welcomes(light, unit):
                        self._move(unit, heavy, light)
                        return True
        return False

    def _find_company(self, number: int) -> None:
        (unit,) = self.groups[number]
        others = [other for other in self._playing(unit.options) if other != number]
        if roomy := self._with_room(unit, others, self.most):
            self.groups[roomy[0]] += self.groups.pop(number)

    def _with_room(self, unit: Unit, numbers: Iterable[int], room: int) -> list[int]:
        """The emptiest first."""
        roomy = [
            number
            for number in numbers
            if self._weight(number) + unit.weight <= room and self._welcomes(number, unit)
        ]
        return sorted(roomy, key=lambda n: (self._weight(n), luck(self.seed, unit.key, n)))

    def _welcomes(self, number: int, unit: Unit, without: Unit | None = None) -> bool:
        others = (other for other in self.groups[number] if other is not without)
        return not any(clash(unit.children, other.children, self.apart) for other in others)

    def _move(self, unit: Unit, source: int, destination: int) -> None:
        self.groups[source].remove(unit)
        self.groups[destination].append(unit)

    def _open(self, units: list[Unit]) -> int:
        number = next(number for number in count(1) if number not in self.groups)
        self.groups[number] = units
        return number

    def _playing(self, options: int) -> list[int]:
        return sorted(
            number for number, units in self.groups.items() if units[0].options == options
        )

    def _weight(self, number: int) -> int:
        return sum(unit.weight for unit in self.groups[number])

    def _units(self, numbers: Iterable[int]) -> Iterator[Unit]:
        return (unit for number in numbers for unit in self.groups[number])

    def _shuffled(self, units: Iterable[Unit], salt: int = 0) -> list[Unit]:
        return sorted(units, key=lambda unit: luck(self.seed, "order", salt, unit.key))

    def _ranked(self, units: Iterable[Unit]) -> list[Unit]:
        known = self._shuffled(unit for unit in units if unit.accuracy is not None)
        return sorted(known, key=lambda unit: unit.accuracy or 0)


def _unlikeness(one: Unit, other: Unit) -> float:
    if one.accuracy is None or other.accuracy is None:
        return 0 if one.accuracy == other.accuracy else 1
    return abs(one.accuracy - other.accuracy)
