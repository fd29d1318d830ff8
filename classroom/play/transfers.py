"""Makes and reverses the transfers that a move is made of. Only `amendments` writes with these."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from classroom.play.models import Amendment, PadEntry, Seat, Transfer


def in_force() -> QuerySet[Transfer]:
    return Transfer.objects.filter(amendment__undone_at=None)


def hand_over(transfers: list[Transfer]) -> None:
    for transfer in transfers:
        _give_answers(transfer, transfer.receiver_id)
    _reseat(
        off=[(one.seat, one.giver_id) for one in transfers if one.seat],
        on=[(one.seat, one.receiver_id) for one in transfers if one.seat],
    )


def hand_back(transfers: list[Transfer]) -> None:
    for transfer in transfers:
        _give_answers(transfer, transfer.giver_id)
    newcomers = [one for one in transfers if not one.receiver_was_seated]
    _reseat(
        off=[(one.seat, one.receiver_id) for one in newcomers if one.seat],
        on=[(one.seat, one.giver_id) for one in transfers if one.seat],
    )


def is_built_on(amendment: Amendment) -> bool:
    """Whether a later move took the same work, or one of the same children in the same round."""
    own = amendment.transfers.all()
    children = [amendment.named_id, amendment.really_id]
    later = in_force().filter(
        Q(giver__in=children) | Q(receiver__in=children), amendment__gt=amendment.pk
    )
    return later.filter(
        Q(seat__round__in=own.values("seat__round"))
        | Q(pad_entry__in=own.values("pad_entry"))
        | Q(attempts__in=own.values("attempts"))
    ).exists()


def _give_answers(transfer: Transfer, student_id: int) -> None:
    transfer.attempts.update(student=student_id)
    if transfer.pad_entry_id:
        PadEntry.objects.filter(pk=transfer.pad_entry_id).update(student=student_id)


def _reseat(off: Iterable[tuple[Seat, int]], on: Iterable[tuple[Seat, int]]) -> None:
    for seat, student_id in off:
        seat.students.remove(student_id)
    for seat, student_id in on:
        seat.students.add(student_id)
