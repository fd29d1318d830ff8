"""The parts of a session that staff may look at or amend. Fetching one here authorises it."""

from django.shortcuts import get_object_or_404

from classroom.assignments.access import assignments_for
from classroom.people.models import User
from classroom.play.models import Amendment, PadEntry, Round


def get_round(staff: User, round_id: int, *, or_archived: bool = False) -> Round:
    sessions = assignments_for(staff, or_archived=or_archived)
    rounds = Round.objects.filter(table__assignment__in=sessions)
    with_school = rounds.select_related("table__assignment__school_class__school")
    return get_object_or_404(with_school, pk=round_id)


def get_pad_entry(staff: User, entry_id: int) -> PadEntry:
    entries = PadEntry.objects.filter(assignment__in=assignments_for(staff))
    with_school = entries.select_related("assignment__school_class__school")
    return get_object_or_404(with_school, pk=entry_id)


def get_amendment(staff: User, amendment_id: int) -> Amendment:
    amendments = Amendment.objects.filter(assignment__in=assignments_for(staff))
    return get_object_or_404(amendments, pk=amendment_id)
