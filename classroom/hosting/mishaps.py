"""The board's controls. Each says what it did, or raises `Declined` to say why not."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.assignments.models import Assignment, Way
from classroom.hosting.roll import Roll
from classroom.hosting.stages import stages_in
from classroom.play import controls, dealing, moving
from classroom.play.controls import Declined
from classroom.play.models import Arrival, Table


class WouldSkipSums(Exception):
    """Its message asks the teacher whether they mean to."""


@dataclass(frozen=True)
class Movers:
    """The children at one device, who can only go together."""

    ids: list[int]
    names: str


def pause(assignment: Assignment, now: datetime) -> str:
    if assignment.way == Way.OWN:
        raise Declined(_("Children who play on their own can stop whenever they like."))
    controls.pause(assignment.pk, now)
    return _("Every child’s screen is paused.")


def resume(assignment: Assignment, now: datetime) -> str:
    controls.resume(assignment.pk, now)
    return _("Everyone is playing again.")


def wind_up(assignment: Assignment, now: datetime) -> str:
    _require_tables(assignment)
    controls.set_winding_up(assignment.pk, True, now)
    return _("Each table will finish after the round that it is on.")


def play_on(assignment: Assignment, now: datetime) -> str:
    controls.set_winding_up(assignment.pk, False, now)
    return _("Tables that haven’t finished will play all their rounds.")


@transaction.atomic
def start_table(assignment: Assignment, table_id: int, now: datetime) -> str:
    controls.lock_open(assignment.pk, now)
    table = assignment.tables.filter(pk=table_id).exclude(starts_at=None).first()
    if table is None:
        raise Declined(_("That table is no longer waiting to start."))
    dealing.deal(table, 1, now)
    return _("Table %(number)d has started.") % {"number": table.number}


def move_on(
    assignment: Assignment, round_id: int, seen: str, now: datetime, *, skip_sums: bool = False
) -> str:
    """Raises `WouldSkipSums` rather than take sums from a child unasked."""
    _require_tables(assignment)
    stage = next((one for one in stages_in(assignment).values() if one.round.pk == round_id), None)
    if stage is None:
        raise Declined(_("That table has already moved on."))
    table = stage.round.table
    if (seats := stage.seats_with_sums_left()) and stage.mark == seen and not skip_sums:
        roll = Roll(assignment)
        names = roll.called(one for one in roll.at_table(table.pk) if one.seat_number in seats)
        words = _("Moving table %(number)d on skips the sums still to be done by %(names)s")
        raise WouldSkipSums(words % {"number": table.number, "names": names})
    controls.move_on(assignment.pk, round_id, seen, now)
    if stage.phase == "turns":
        words = _("Table %(number)d has moved on to the next turn.")
    elif stage.phase == "play":
        words = _("Table %(number)d has a new target.")
    else:
        words = _("Table %(number)d has moved on.")
    return words % {"number": table.number}


def mark_away(assignment: Assignment, student_id: int, now: datetime) -> str:
    roll, _arrival = find(assignment, student_id)
    controls.mark_away(assignment.pk, [student_id], now)
    return _("%(name)s is marked away.") % {"name": roll.names[student_id]}


def mark_back(assignment: Assignment, student_id: int, now: datetime) -> str:
    roll, _arrival = find(assignment, student_id)
    controls.mark_back(assignment.pk, [student_id], now)
    return _("%(name)s is back.") % {"name": roll.names[student_id]}


def seat_at_next_round(assignment: Assignment, student_id: int, now: datetime) -> str:
    with _moving(assignment, student_id, now) as movers:
        return _will_join(movers, moving.to_best_table(assignment.pk, movers.ids, now))


def move_to_table(
    assignment: Assignment, student_id: int, table_id: int, now: datetime, *, anyway: bool
) -> str:
    with _moving(assignment, student_id, now) as movers:
        table = moving.to_table(assignment.pk, movers.ids, table_id, now, anyway=anyway)
        return _will_join(movers, table)


def share_a_seat(
    assignment: Assignment, student_id: int, host_id: int, now: datetime, *, anyway: bool
) -> str:
    roll, _host = find(assignment, host_id)
    with _moving(assignment, student_id, now) as movers:
        moving.to_seat_of(assignment.pk, movers.ids, host_id, now, anyway=anyway)
    return ngettext(
        "%(names)s now shares a seat with %(host)s, and can sign in there with “Add a friend”.",
        "%(names)s now share a seat with %(host)s, and can sign in there with “Add a friend”.",
        len(movers.ids),
    ) % {"names": movers.names, "host": roll.names[host_id]}


def play_solo(
    assignment: Assignment, student_id: int, now: datetime, *, skip_sums: bool = False
) -> str:
    """Raises `WouldSkipSums` rather than take sums from a child unasked."""
    if not skip_sums and (warning := about_sums_left(assignment, *find(assignment, student_id))):
        raise WouldSkipSums(warning)
    with _moving(assignment, student_id, now) as movers:
        table = moving.to_solo(assignment.pk, movers.ids, now)
    return ngettext(
        "%(names)s is playing solo at table %(number)d.",
        "%(names)s are playing solo at table %(number)d.",
        len(movers.ids),
    ) % {"names": movers.names, "number": table.number}


def about_sums_left(assignment: Assignment, roll: Roll, arrival: Arrival) -> str:
    """A warning, if moving the child now would leave sums unanswered."""
    stage = stages_in(assignment).get(arrival.table_id or 0)
    if stage is None or arrival.seat_number not in stage.seats_with_sums_left():
        return ""
    words = _("%(name)s has sums still to do in this round. Moving now skips them.")
    return words % {"name": roll.names[arrival.student_id]}


def find(assignment: Assignment, student_id: int) -> tuple[Roll, Arrival]:
    _require_tables(assignment)
    roll = Roll(assignment)
    for arrival in roll.arrivals:
        if arrival.student_id == student_id:
            return roll, arrival
    raise Declined(_("That child hasn’t come to this session."))


@contextmanager
def _moving(assignment: Assignment, student_id: int, now: datetime) -> Iterator[Movers]:
    with transaction.atomic():
        controls.lock_open(assignment.pk, now)
        roll, arrival = find(assignment, student_id)
        together = roll.at_device_with(arrival)
        yield Movers([one.student_id for one in together], roll.called(together))
        # Being taken along doesn't bring a partner back into the room.
        if absent := [one.student_id for one in together if one.has_left and one != arrival]:
            controls.mark_away(assignment.pk, absent, now)


def _will_join(movers: Movers, table: Table) -> str:
    count = len(movers.ids)
    if table.starts_at:
        words = ngettext(
            "%(names)s is now at table %(number)d.",
            "%(names)s are now at table %(number)d.",
            count,
        )
    else:
        words = ngettext(
            "%(names)s joins table %(number)d at its next round.",
            "%(names)s join table %(number)d at its next round.",
            count,
        )
    return words % {"names": movers.names, "number": table.number}


def _require_tables(assignment: Assignment) -> None:
    if assignment.way != Way.TOGETHER:
        raise Declined(_("That is only for a session that is played together."))
