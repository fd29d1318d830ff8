"""A teacher puts a session's record right: voids a round, or gives work to the child who did it.

Arrivals and parties are left alone, so a table that is still playing keeps its seats and totals.
Each action holds the session's lock and happens once, or raises `Declined` to say why not.
"""

from datetime import datetime

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from classroom import broadcast
from classroom.assignments.models import Assignment, GameName
from classroom.people.access import students_ever_in
from classroom.people.models import User
from classroom.play import seating, timing
from classroom.play.controls import Declined
from classroom.play.models import Amendment, Attempt, PadEntry, Round, Seat, Transfer
from classroom.play.transfers import hand_back, hand_over, is_built_on
from games.snap.rules import LAST_CLAIM_MS

Piece = Round | PadEntry


class Overtaken(Declined):
    """By a second click, or by another teacher."""


@transaction.atomic
def void(assignment_id: int, piece: Piece, by: User, now: datetime) -> Amendment:
    """A round is voided for everyone at its table."""
    assignment = seating.lock(assignment_id)
    piece = _read_again(assignment, piece)
    check_finished(assignment, piece, now)
    if piece.voided_at:
        raise Declined(_("That round is already voided."))
    _set_voided(piece, now)
    return assignment.amendments.create(
        kind=Amendment.Kind.VOID, made_by=by, made_at=now, **_naming(piece)
    )


@transaction.atomic
def move(
    assignment_id: int,
    named: User,
    really: User,
    by: User,
    now: datetime,
    *,
    seen: int,
    only: Piece | None = None,
    swap: bool = False,
) -> Amendment:
    """Give `really` the finished work that is under the name `named`: all of it, or one piece.

    With `swap`, the like work under the other name goes the other way.
    `seen` is what `latest` gave when the teacher's page was made.
    """
    assignment = seating.lock(assignment_id)
    _check_children(assignment, named, really, seen)
    only = _read_again(assignment, only) if only else None
    transfers = _plan(assignment, named, really, only, now)
    if swap:
        theirs = _counterpart(assignment, really, only)
        transfers += _plan(assignment, really, named, theirs, now)
    _check_one_seat_each(transfers)

    amendment = assignment.amendments.create(
        kind=Amendment.Kind.SWAP if swap else Amendment.Kind.MOVE,
        named=named,
        really=really,
        made_by=by,
        made_at=now,
        **_naming(only),
    )
    # Every transfer is noted before any is made, or a swap would hand the same answers back.
    for transfer in transfers:
        transfer.amendment = amendment
        transfer.save()
        transfer.attempts.set(_attempts_in(assignment, transfer))
    hand_over(transfers)
    return amendment


@transaction.atomic
def undo(assignment_id: int, amendment_id: int, by: User, now: datetime) -> None:
    amendment = seating.lock(assignment_id).amendments.get(pk=amendment_id)
    if amendment.undone_at:
        raise Declined(_("That has already been undone."))
    if amendment.kind == Amendment.Kind.VOID:
        piece = amendment.round or amendment.pad_entry
        assert piece
        _set_voided(piece, None)
    elif is_built_on(amendment):
        raise Declined(_("Some of that work has been moved since. Undo the later move first."))
    else:
        hand_back(list(amendment.transfers.select_related("seat")))
    amendment.undone_by, amendment.undone_at = by, now
    amendment.save(update_fields=["undone_by", "undone_at"])


def latest(assignment: Assignment) -> int:
    return int(assignment.amendments.aggregate(last=Max("pk", default=0))["last"])


def is_playing(assignment: Assignment, student: User, now: datetime) -> bool:
    """Whether more work may yet be stored under this name."""
    at_table = assignment.arrivals.filter(student=student, table__finished_at=None)
    on_pad = assignment.pad_entries.filter(student=student, finished_at=None, voided_at=None)
    return assignment.is_open(now) and (at_table.exclude(table=None).exists() or on_pad.exists())


def check_finished(assignment: Assignment, piece: Piece, now: datetime) -> None:
    """Nothing may be amended while an answer can still be added to it."""
    if isinstance(piece, PadEntry):
        if not piece.finished_at and assignment.is_open(now):
            raise Declined(_("That round is still being entered. Try again when it is over."))
    elif not piece.ended_at:
        raise Declined(_("That round is still being played. Try again when it is over."))
    elif piece.game == GameName.SNAP:
        last_claim_at = piece.load()[1].ended_at + LAST_CLAIM_MS
        if timing.reading(piece, now) > last_claim_at:
            return
        if not piece.paused:
            raise Declined(_("That round has only just ended. Try again in ten seconds."))
        if assignment.paused_at:
            raise Declined(_("That round ended just before the pause. Try again after it."))


def _read_again(assignment: Assignment, piece: Piece) -> Piece:
    """Under the lock, since another teacher may have got there first."""
    if isinstance(piece, PadEntry):
        return assignment.pad_entries.get(pk=piece.pk)
    return Round.objects.get(pk=piece.pk, table__assignment=assignment)


def _naming(piece: Piece | None) -> dict[str, Piece | None]:
    return {"pad_entry" if isinstance(piece, PadEntry) else "round": piece}


def _set_voided(piece: Piece, at: datetime | None) -> None:
    piece.voided_at = at
    piece.save(update_fields=["voided_at"])
    if isinstance(piece, Round):
        # A total follows its party to other tables, whose final screens may be showing it.
        for table in piece.table.assignment.tables.exclude(finished_at=None):
            broadcast.publish(table.topic)


def _check_children(assignment: Assignment, named: User, really: User, seen: int) -> None:
    if named == really:
        raise Declined(_("Choose a different child."))
    if not students_ever_in(assignment.school_class).filter(pk=really.pk).exists():
        raise Declined(_("That child isn’t in this class."))
    either = Q(named__in=[named, really]) | Q(really__in=[named, really])
    since = assignment.amendments.filter(either, pk__gt=seen, undone_at=None)
    if since.exists():
        raise Overtaken(_("Their work has just been moved, so it wasn’t moved again."))


def _plan(
    assignment: Assignment, giver: User, receiver: User, only: Piece | None, now: datetime
) -> list[Transfer]:
    if only:
        check_finished(assignment, only, now)
    seats = _seats_of(assignment, giver).exclude(round__ended_at=None)
    entries = assignment.pad_entries.filter(student=giver)
    if assignment.is_open(now):
        entries = entries.exclude(finished_at=None)
    if isinstance(only, Round):
        seats, entries = seats.filter(round=only), entries.none()
    elif only:
        seats, entries = seats.none(), entries.filter(pk=only.pk)

    pair = {"giver": giver, "receiver": receiver}
    shared = set(_seats_of(assignment, receiver))
    transfers = [Transfer(pad_entry=entry, **pair) for entry in entries]
    for seat in seats:
        check_finished(assignment, seat.round, now)
        transfers.append(Transfer(seat=seat, receiver_was_seated=seat in shared, **pair))
    if only is None and _attempts_in(assignment, extra_sums := Transfer(**pair)).exists():
        transfers.append(extra_sums)
    if not transfers:
        raise Declined(_("%(name)s has no finished work to move.") % {"name": giver.full_name})
    return transfers


def _seats_of(assignment: Assignment, student: User) -> QuerySet[Seat]:
    seats = Seat.objects.filter(round__table__assignment=assignment, students=student)
    return seats.select_related("round").order_by("round")


def _attempts_in(assignment: Assignment, transfer: Transfer) -> QuerySet[Attempt]:
    return assignment.attempts.filter(
        student=transfer.giver, seat=transfer.seat, pad_entry=transfer.pad_entry
    )


def _counterpart(assignment: Assignment, student: User, piece: Piece | None) -> Round | None:
    """What a swap takes back: that same round, or the one of its number at the child's table."""
    if piece is None:
        return None
    if isinstance(piece, PadEntry):
        raise Declined(_("One round from the score pad can’t be swapped. Move each on its own."))
    seats = _seats_of(assignment, student).filter(round__number=piece.number)
    if (seat := seats.filter(round=piece).first() or seats.last()) is None:
        raise Declined(
            _("%(name)s has no round %(number)d to swap.")
            % {"name": student.full_name, "number": piece.number}
        )
    return seat.round


def _check_one_seat_each(transfers: list[Transfer]) -> None:
    leaving = {(one.seat_id, one.giver_id) for one in transfers}
    for transfer in transfers:
        if not transfer.seat:
            continue
        theirs = transfer.seat.round.seats.filter(students=transfer.receiver)
        others = theirs.exclude(pk=transfer.seat.pk).values_list("pk", flat=True)
        if any((pk, transfer.receiver_id) not in leaving for pk in others):
            raise Declined(
                _(
                    "%(name)s had another seat in round %(number)d at that table. "
                    "If they played under each other’s names, swap their work."
                )
                % {"name": transfer.receiver.full_name, "number": transfer.seat.round.number}
            )
