"""Which records may be one child. Only a person can say that they are."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import combinations

from django.db.models import QuerySet

from classroom.people.models import User
from classroom.people.names import sort_key
from classroom.play.models import Seat

# Katie Brown and Katy Brown are this alike; Ana Ruiz and Eva Ruiz are not.
ALIKE = 0.65
SHORTEST_NICKNAME = 3


@dataclass(frozen=True)
class Name:
    """Without case, accents or punctuation."""

    given: str
    family: str

    @classmethod
    def of(cls, child: User) -> "Name":
        parts = (child.given_name, child.family_name)
        return cls(*(_plain(part) for part in parts))

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(sorted(f"{self.given} {self.family}".split()))


def _plain(name: str) -> str:
    return " ".join(re.sub(r"[-.,]", " ", re.sub("['’]", "", sort_key(name))).split())


def likely_pairs(
    children: QuerySet[User], involving: Collection[int] | None = None
) -> list[tuple[User, User]]:
    """Those with the same name first. Two who have played each other are two children."""
    names = {child: Name.of(child) for child in children.order_by("pk")}
    pairs = {
        (one, other)
        for group in _groups(names)
        for one, other in combinations(group, 2)
        if involving is None or one.pk in involving or other.pk in involving
        if _are_alike(names[one], names[other])
    }
    seats = _seats_by_round({child.pk for pair in pairs for child in pair})
    return sorted(
        (pair for pair in pairs if not _were_opponents(*(seats[child.pk] for child in pair))),
        key=lambda pair: (
            names[pair[0]].words != names[pair[1]].words,
            sort_key(pair[0].full_name),
            [child.pk for child in pair],
        ),
    )


def have_played_each_other(one: User, other: User) -> bool:
    seats = _seats_by_round([one.pk, other.pk])
    return _were_opponents(seats[one.pk], seats[other.pk])


def _groups(names: dict[User, Name]) -> Iterator[list[User]]:
    """Only children who share a part of their name are compared, or a school would be slow."""
    groups: defaultdict[object, list[User]] = defaultdict(list)
    for child, name in names.items():
        groups[name.words].append(child)
        groups["given", name.given, None].append(child)
        if name.family:
            groups["family", name.family, None].append(child)
    yield from groups.values()


def _are_alike(one: Name, other: Name) -> bool:
    if one.words == other.words:
        return True
    if one.given == other.given:
        shorter, longer = sorted([one.family, other.family], key=len)
        return longer.startswith(shorter) or _is_misspelling(shorter, longer)
    shorter, longer = sorted([one.given, other.given], key=len)
    is_nickname = len(shorter) >= SHORTEST_NICKNAME and longer.startswith(shorter)
    return is_nickname or _is_misspelling(shorter, longer)


def _is_misspelling(one: str, other: str) -> bool:
    return one[:1] == other[:1] and SequenceMatcher(None, one, other).ratio() >= ALIKE


def _seats_by_round(child_ids: Iterable[int]) -> defaultdict[int, dict[int, int]]:
    rows = Seat.objects.filter(students__in=child_ids).values_list("students", "round", "pk")
    seats: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for child_id, round_id, seat_id in rows:
        seats[child_id][round_id] = seat_id
    return seats


def _were_opponents(one: dict[int, int], other: dict[int, int]) -> bool:
    return any(other.get(round_id, seat) != seat for round_id, seat in one.items())
