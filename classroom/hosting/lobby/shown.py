"""A page's forms carry the tables that it showed, so that a press acts on those."""

from hashlib import blake2s

from django.core import signing

from classroom.hosting.lobby import grouping
from classroom.hosting.lobby.grouping import Plan
from classroom.hosting.lobby.room import Room


def token(room: Room) -> str:
    return _signer(room).sign_object(list(room.plan.items()), compress=True)


def plan_from(room: Room, sent: str) -> Plan | None:
    """Those tables, but for children who came or went. None if a teacher has changed them."""
    if not sent:
        return room.plan
    try:
        tables = _signer(room).unsign_object(sent)
    except signing.BadSignature:
        return None
    plan = {number: [tuple(seat) for seat in seats] for number, seats in tables}
    kept = room.here.union(*(grouping.children_at(s) for s in room.placed.values() if room.by_hand))
    return grouping.fit_in(grouping.only(plan, kept), room.parties, room.rules)


def _signer(room: Room) -> signing.Signer:
    """Its salt is all that teachers decide, so a change of theirs spoils every earlier token."""
    rules = room.rules
    decided = (
        str(room.assignment.grouping),
        (rules.seed, rules.table_size, rules.team_size),
        sorted(map(sorted, rules.apart)),
        room.placed,
    )
    return signing.Signer(salt=f"lobby/{blake2s(repr(decided).encode()).hexdigest()}")
