from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from django.utils.translation import gettext as _

from classroom.people.names import tidy
from classroom.rosters.roster import Refusal

Item = TypeVar("Item")
Key = TypeVar("Key", bound=Hashable)

LONGEST_ID = 255
LONGEST_GRADE = 16
MOST_NAMED = 5


def grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def clipped(text: str, length: int) -> str:
    """As it will be stored, so that the next import finds nothing to change."""
    return tidy(text)[:length].strip()


def check_id(value: str) -> None:
    if len(value) > LONGEST_ID:
        text = _("The id that starts “%(start)s” is longer than %(most)d characters.")
        raise Refusal(text % {"start": value[:20], "most": LONGEST_ID})


def some_of(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:MOST_NAMED]) + ("…" if len(names) > MOST_NAMED else "")
