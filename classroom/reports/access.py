"""The parts of a session that staff may look at or amend. Fetching one here authorises it."""

from django.shortcuts import get_object_or_404

from classroom.assignments.access import assignments_for
from classroom.people.access import refuse_if_archived
from classroom.people.models import User
from classroom.play.models import Amendment, PadEntry, Round


def get_round(staff: User, round_id: int, *, or_archived: bool = False) -> Round:
    rounds = Round.objects.filter(table__assignment__in=assignments_for(staff, or_archived=True))
    with_school = rounds.select_related("table__assignment__school_class__school")
    round_ = get_object_or_404(with_school, pk=round_id)
    if not or_archived:
        refuse_if_archived(round_.table.assignment.school_class)
    return round_


def get_pad_entry(staff: User, entry_id: int) -> PadEntry:
    entries = PadEntry.objects.filter(assignment__in=assignments_for(staff, or_archived=True))
    with_school = entries.select_related("assignment__school_class__school")
    entry = get_object_or_404(with_school, pk=entry_id)
    refuse_if_archived(entry.assignment.school_class)
    return entry


def get_amendment(staff: User, amendment_id: int) -> Amendment:
    amendments = Amendment.objects.filter(assignment__in=assignments_for(staff, or_archived=True))
    amendment = get_object_or_404(amendments, pk=amendment_id)
    refuse_if_archived(amendment.assignment.school_class)
    return amendment
