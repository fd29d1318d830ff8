"""What a teacher does in the lobby. Each raises `Declined` to say why nothing was done.

`sent` is the page's `shown.token`.
"""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.assignments.models import Assignment, Grouping, KeepApart
from classroom.hosting.lobby import conflicts, grouping, shown
from classroom.hosting.lobby.grouping import Plan
from classroom.hosting.lobby.packing import clash, luck
from classroom.hosting.lobby.room import Room
from classroom.people.models import SchoolClass
from classroom.play import controls, parties, seating
from classroom.play.controls import Declined
from classroom.play.models import Placement


@transaction.atomic
def start(assignment_id: int, sent: str, now: datetime) -> None:
    room = _room(controls.lock_open(assignment_id, now), now)
    plan = _as_shown(room, sent)
    if why_not := conflicts.why_not_start(room, plan):
        raise Declined(why_not)
    # Placements seat late children, so only an arrangement in use may outlive the lobby.
    if room.by_hand:
        _place(room, plan)
    else:
        room.assignment.placements.all().delete()
    seating.open_tables(room.assignment, grouping.only(plan, room.here), now)


@transaction.atomic
def choose_grouping(assignment_id: int, choice: Grouping, sent: str, now: datetime) -> None:
    """By hand returns to the last such arrangement, or else begins from the tables shown."""
    room = _lock(assignment_id, now)
    if choice == Grouping.BY_HAND and not (room.by_hand or room.placed):
        _place(room, _as_shown(room, sent))
    _set_grouping(room.assignment, choice)


@transaction.atomic
def shuffle(assignment_id: int, sent: str, now: datetime) -> None:
    room = _lock(assignment_id, now)
    _as_shown(room, sent)
    if room.assignment.grouping != Grouping.RANDOM:
        raise Declined(_("Only tables made at random can be shuffled."))
    room.shuffle.times += 1
    room.shuffle.last_arrival = max((one.pk for one in room.arrivals.values()), default=0)
    room.shuffle.save()


@transaction.atomic
def seat_as_they_arrive(assignment_id: int, now: datetime) -> None:
    room = _lock(assignment_id, now)
    assignment = room.assignment
    assignment.placements.all().delete()
    _set_grouping(assignment, Grouping.ARRIVAL)
    for children in room.parties:
        party = parties.new_party(assignment)
        assignment.arrivals.filter(student__in=children).update(party=party)
        seating.find_table(assignment, party, now)


@transaction.atomic
def move(
    assignment_id: int,
    child: int,
    table: int | None,
    teammate: int | None,
    sent: str,
    now: datetime,
    *,
    may_join_pairs: bool,
) -> None:
    """With all at their device, to a table or to no place. Everyone else stays as shown."""
    room = _lock(assignment_id, now)
    if child not in room.invited:
        raise Declined(_("That child isn’t in this session."))
    plan, party = _to_change(room, sent), room.party_of(child)
    if table is None:
        _place(room, grouping.without(plan, party))
        return
    if table > max([len(room.invited), *plan]) + 1:
        raise Declined(_("There is no such table."))
    others = [each for each in grouping.children_at(plan.get(table, [])) if each not in party]
    if teammate is not None and not (room.assignment.in_teams and teammate in others):
        raise Declined(_("That team has changed. Choose again."))
    if not may_join_pairs and clash(party, others, room.rules.apart):
        raise Declined(_("They can’t sit there. Choose another table."))
    _place(room, grouping.moved(plan, party, table, teammate))


@transaction.atomic
def place_everyone(assignment_id: int, sent: str, now: datetime) -> None:
    """Keep a place for each child who has none, in or not."""
    room = _lock(assignment_id, now)
    if not room.by_hand:
        raise _changed()
    expected = [(child,) for child in room.invited if child not in room.here]
    expected.sort(key=lambda party: luck(room.rules.seed, party))
    _place(room, grouping.fit_in(_to_change(room, sent), room.parties + expected, room.rules))


def keep_apart(school_class: SchoolClass, one: int, other: int) -> None:
    first, second = sorted((one, other))
    KeepApart.objects.get_or_create(school_class=school_class, first_id=first, second_id=second)


def stop_keeping_apart(school_class: SchoolClass, one: int, other: int) -> None:
    first, second = sorted((one, other))
    school_class.kept_apart.filter(first=first, second=second).delete()


def _lock(assignment_id: int, now: datetime) -> Room:
    """Unlike Start, preparing needn't wait for the session to open."""
    assignment = seating.lock(assignment_id)
    if assignment.ended_at or assignment.is_overdue(now):
        raise Declined(_("This session has ended."))
    return _room(assignment, now)


def _room(assignment: Assignment, now: datetime) -> Room:
    if not assignment.in_lobby:
        raise Declined(_("The session has already started."))
    return Room(assignment, now)


def _as_shown(room: Room, sent: str) -> Plan:
    if (plan := shown.plan_from(room, sent)) is None:
        raise _changed()
    return plan


def _to_change(room: Room, sent: str) -> Plan:
    """Two teachers can arrange by hand at once: each change is added to the other's."""
    if room.by_hand:
        return shown.plan_from(room, sent) or room.plan
    return _as_shown(room, sent)


def _changed() -> Declined:
    return Declined(_("The tables have just been changed. Look at them, and try again."))


def _place(room: Room, plan: Plan) -> None:
    assignment = room.assignment
    assignment.placements.all().delete()
    Placement.objects.bulk_create(
        Placement(
            assignment=assignment,
            student_id=child,
            table_number=number,
            team=team if assignment.in_teams else None,
        )
        for number, seats in plan.items()
        for team, seat in enumerate(seats)
        for child in seat
    )
    _set_grouping(assignment, Grouping.BY_HAND)


def _set_grouping(assignment: Assignment, choice: Grouping) -> None:
    assignment.grouping = choice
    assignment.save(update_fields=["grouping"])
