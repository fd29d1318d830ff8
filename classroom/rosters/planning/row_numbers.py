"""Which of a class list's ids identify a child, and which only count its rows."""

from collections.abc import Iterable


def real_ids(ids: Iterable[str]) -> set[str]:
    """Those outside any run that counts up from 1, in which a row may have been deleted."""
    ids = set(ids) - {""}
    numbers = {each: int(each) for each in ids if each.isdecimal() and len(each) < 10}
    last = 0
    for number in sorted(numbers.values()):
        if number > last + 2:
            break
        last = number
    return {each for each in ids if numbers.get(each, last + 1) > last}
