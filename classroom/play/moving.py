"""A teacher moves children between tables. Their answers stay theirs, and their total goes too.

They leave at once, and a bot finishes their hand. Each function raises `Declined` to say why not.
"""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.assignments.models import Assignment
from classroom.play import flow, parties, presence, seating
from classroom.play.controls import Declined, arrivals_of, lock_open
from classroom.play.fitting import IMPOSSIBLE, Fit, Obstacle
from classroom.play.models import Arrival, Seat, Table

WHY_NOT = {
    Obstacle.NO_MORE_ROUNDS: gettext_lazy("That table has no more rounds to play."),
    Obstacle.FULL: gettext_lazy("That table is full."),
    Obstacle.SOLO: gettext_lazy("Somebody is playing solo at that table."),
    Obstacle.OTHER_OPTIONS: gettext_lazy("That table plays a different level or deck."),
    Obstacle.KEPT_APART: gettext_lazy("They are kept apart from a child at that table."),
}


@transaction.atomic
def to_table(
    assignment_id: int,
    student_ids: Collection[int],
    table_id: int,
    now: datetime,
    *,
    anyway: bool = False,
) -> Table:
    """They have a seat from its next round. `anyway` overrules all but the impossible."""
    assignment, arrivals = _lock(assignment_id, student_ids, now)
    if any(one.table_id == table_id for one in arrivals):
        raise Declined(_("They are already at that table."))
    table = _check(Fit(assignment, student_ids), table_id, anyway=anyway)
    _wait_at(table, _get_up(assignment, arrivals, now))
    return table


@transaction.atomic
def to_best_table(assignment_id: int, student_ids: Collection[int], now: datetime) -> Table:
    """Seat a late arrival at the next round of whichever table suits them."""
    assignment, arrivals = _lock(assignment_id, student_ids, now)
    if any(one.table and not (one.table.starts_at or one.table.finished_at) for one in arrivals):
        raise Declined(_("They already have a table."))
    tables = Fit(assignment, student_ids).in_play(now)
    if not tables:
        raise Declined(_("No table has a seat for them at a next round. Let them play solo."))
    _wait_at(tables[0], _get_up(assignment, arrivals, now))
    return tables[0]


@transaction.atomic
def to_seat_of(
    assignment_id: int,
    student_ids: Collection[int],
    host_id: int,
    now: datetime,
    *,
    anyway: bool = False,
) -> Table:
    """Make them that child's teammates or partners, as when a device runs flat."""
    assignment, arrivals = _lock(assignment_id, student_ids, now)
    (host,) = arrivals_of(assignment, [host_id])
    if any(one.party == host.party for one in arrivals):
        raise Declined(_("They already share that seat."))
    fit = Fit(assignment, student_ids)
    table = _check(fit, host.table_id, anyway=anyway, sharing_a_seat=True)
    _get_up(assignment, arrivals, now)
    parties.join(host, student_ids)
    return table


@transaction.atomic
def to_solo(assignment_id: int, student_ids: Collection[int], now: datetime) -> Table:
    """Against bots, at once, from the round that they had reached."""
    assignment, arrivals = _lock(assignment_id, student_ids, now)
    table = arrivals[0].table
    if table and table.is_solo and not table.finished_at:
        alone = not table.arrivals.exclude(student__in=student_ids).exists()
        if alone:
            raise Declined(_("They are already playing solo."))
    party = _get_up(assignment, arrivals, now)
    played = Seat.objects.filter(round__table__assignment=assignment, party=party)
    number = played.exclude(score=None).count() + 1
    return seating.open_solo(assignment, party, min(number, assignment.rounds), now)


def _lock(
    assignment_id: int, student_ids: Collection[int], now: datetime
) -> tuple[Assignment, list[Arrival]]:
    assignment = lock_open(assignment_id, now)
    if assignment.in_lobby:
        raise Declined(_("The session hasn’t started yet."))
    return assignment, arrivals_of(assignment, student_ids)


def _check(fit: Fit, table_id: int | None, *, anyway: bool, sharing_a_seat: bool = False) -> Table:
    table = next((table for table in fit.tables if table.pk == table_id), None)
    if table is None:
        raise Declined(WHY_NOT[Obstacle.NO_MORE_ROUNDS])
    for obstacle in fit.obstacles(table, sharing_a_seat=sharing_a_seat):
        if obstacle in IMPOSSIBLE or not anyway:
            raise Declined(WHY_NOT[obstacle])
    return table


def _wait_at(table: Table, party: int) -> None:
    seat_number = None
    if table.starts_at:
        taken = set(table.arrivals.values_list("seat_number", flat=True))
        seat_number = min(set(range(len(taken) + 1)) - taken)
    parties.send(table.assignment, party, table, seat_number)
    Table.objects.filter(pk=table.pk).update(is_solo=False)


def _get_up(assignment: Assignment, arrivals: list[Arrival], now: datetime) -> int:
    """Returns their party. It is a new one, with no total, if they leave teammates or a partner
    behind, or if their game was over, since its standing must not change.
    """
    party, student_ids = arrivals[0].party, {one.student_id for one in arrivals}
    moving = assignment.arrivals.filter(student__in=student_ids)
    had_finished = moving.filter(table__finished_at__isnull=False).exists()
    if had_finished or set(parties.members(assignment, party)) != student_ids:
        party = parties.new_party(assignment)
    moving.update(party=party, has_left=False)
    parties.send(assignment, party, None)

    for table in assignment.tables.filter(pk__in={one.table_id for one in arrivals}):
        if table.starts_at and not table.arrivals.exists():
            table.delete()
        elif not table.finished_at:
            _go_on_without(table, now)
    return party


def _go_on_without(table: Table, now: datetime) -> None:
    staying = table.arrivals.seated()
    unscored = Seat.objects.filter(round__table=table, round__ended_at=None, score=None)
    unscored.exclude(party__in=staying.values("party")).update(party=None)
    if staying.exists():
        presence.tell_referee(table.pk, now)
    else:
        flow.finish(table, now)
