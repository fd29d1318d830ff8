"""Inserts rows without making a model instance of each.

`bulk_create` takes several times as long, and on SQLite every child's next move waits meanwhile.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

Item = TypeVar("Item")

BATCH = 500


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    rest = iter(items)
    while batch := list(islice(rest, BATCH)):
        yield batch


def insert(model: type[Model], names: Sequence[str], rows: Sequence[Sequence[object]]) -> list[int]:
    """One batch of text, numbers and dates. Other fields get their defaults. Returns the keys."""
    if not rows:
        return []
    fields = {each.attname: each for each in model._meta.concrete_fields if not each.primary_key}
    given = [fields.pop(name) for name in names]
    quote = connection.ops.quote_name
    columns = [quote(str(field.column)) for field in (*given, *fields.values())]
    values = ", ".join([f"({', '.join(['%s'] * len(columns))})"] * len(rows))
    parameters: list[Any] = []
    for row in rows:
        parameters += [*row, *(field.get_default() for field in fields.values())]
    table = quote(model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES {values} RETURNING id", parameters
        )
        # Keys rise in the order of the rows, which SQLite doesn't promise to return them in.
        return sorted(pk for (pk,) in cursor.fetchall())
