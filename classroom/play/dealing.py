"""Decides who sits where in a table's next round. The caller holds the session's lock."""

from collections.abc import Container
from datetime import datetime
from itertools import count

from classroom.play import referee, sharing, standing
from classroom.play.models import Arrival, Table
from classroom.play.referee import Sitting
from games.engine import Entrant, Strength


def deal(
    table: Table, number: int, now: datetime, *, idle_parties: Container[int | None] = ()
) -> None:
    """Those who have left, or were idle, start away. Bots fill the table up to its size."""
    if table.starts_at:
        table.starts_at = None
        table.save(update_fields=["starts_at"])
    arrivals = _seat_those_waiting(table)
    parties = {one.seat_number: one.party for one in arrivals if one.seat_number is not None}
    players = sharing.players_by_party(table, arrivals)
    attended = sharing.attended_seats(arrivals)
    totals = standing.totals(table, players)

    sittings = []
    for seat in range(max(table.assignment.table_size, max(parties) + 1)):
        party = parties.get(seat)
        total = totals.get(standing.side(table, seat, party))
        if party is None:
            sittings.append(Sitting(Entrant(Strength(table.assignment.bot_strength), total)))
        else:
            away = seat not in attended or party in idle_parties
            sittings.append(Sitting(Entrant(total=total), players[party], party, away))
    referee.deal(table, number, sittings, now)


def _seat_those_waiting(table: Table) -> list[Arrival]:
    """They take bots' seats first. Returns everyone who then has one."""
    arrivals = list(table.arrivals.order_by("pk"))
    taken = {arrival.seat_number for arrival in arrivals}
    free = (number for number in count() if number not in taken)
    for party in dict.fromkeys(one.party for one in arrivals if one.seat_number is None):
        table.arrivals.filter(party=party).update(seat_number=next(free))
    return list(table.arrivals.order_by("pk")) if None in taken else arrivals
