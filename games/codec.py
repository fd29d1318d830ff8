"""Frozen dataclasses to and from JSON, guided by their type hints."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from games.sums import Sum

T = TypeVar("T")
Convert = Callable[[Any], Any]


def to_json(value: object) -> Any:
    kind: Any = type(value)
    return _converters(kind)[0](value)


def from_json(kind: type[T], data: Any) -> T:
    hint: Any = kind
    value: T = _converters(hint)[1](data)
    return value


def _unchanged(value: Any) -> Any:
    return value


@cache
def _converters(hint: Any) -> tuple[Convert, Convert]:
    if hint in (int, str, bool):
        return _unchanged, _unchanged
    if hint is Sum:
        return str, Sum.parse
    if hasattr(hint, "from_code"):
        return (lambda value: value.code), hint.from_code
    if get_origin(hint) is tuple:
        dump, load = _converters(get_args(hint)[0])
        if dump is _unchanged:
            return list, tuple
        return (lambda items: list(map(dump, items))), (lambda items: tuple(map(load, items)))
    if get_origin(hint) is UnionType:
        (present,) = set(get_args(hint)) - {NoneType}
        dump, load = _converters(present)
        return (
            lambda value: None if value is None else dump(value),
            lambda data: None if data is None else load(data),
        )
    if issubclass(hint, Enum):
        return (lambda member: member.value), hint
    if is_dataclass(hint):
        return _dataclass_converters(hint)
    raise TypeError(f"{hint!r} has no JSON form")


def _dataclass_converters(kind: Any) -> tuple[Convert, Convert]:
    hints = get_type_hints(kind)
    parts = {field.name: _converters(hints[field.name]) for field in fields(kind)}
    return (
        lambda value: {name: dump(getattr(value, name)) for name, (dump, _) in parts.items()},
        lambda data: kind(**{name: parts[name][1](part) for name, part in data.items()}),
    )
