def seats(written):
    """`Ana Ben+Cai` is Ana at one seat, and Ben and Cai at another."""
    return {frozenset(seat.split("+")) for seat in written.split()}


def number_of(tables, name):
    return next((n for n, table in tables.items() if any(name in seat for seat in table)), None)


def without(tables, name):
    thinned = {n: {seat - {name} for seat in table} - {frozenset()} for n, table in tables.items()}
    return {number: table for number, table in thinned.items() if table}
