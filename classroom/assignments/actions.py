from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom import broadcast
from classroom.assignments import audience, schedule
from classroom.assignments.models import (
    MOST_ROUNDS,
    TEAM_SIZES,
    Assignee,
    Assignment,
    Grouping,
    PlayAs,
    Way,
)
from classroom.people.models import SchoolClass, User
from games import catalog, codec
from games.engine import Strength

REPEATED = (
    *("game", "options", "rounds", "table_size", "bot_strength", "play_as", "team_size"),
    *("preset", "way", "grouping", "score_pad"),
)


class NotDone(Exception):
    """Its message tells the teacher why."""


class Gone(NotDone):
    def __init__(self) -> None:
        super().__init__(_("That session has been deleted."))


@transaction.atomic
def create_assignment(
    school_class: SchoolClass,
    created_by: User,
    *,
    game: str,
    options: Mapping[str, Any],
    rounds: int,
    table_size: int = 4,
    bot_strength: str = Strength.GENTLE,
    play_as: str = PlayAs.ALONE,
    team_size: int = 2,
    preset: str = "",
    way: str = Way.TOGETHER,
    grouping: str = Grouping.ARRIVAL,
    score_pad: bool = False,
    chosen: Collection[User] | None = None,
    own_options: Mapping[User, Mapping[str, Any]] | None = None,
    opens_at: datetime | None = None,
    due_at: datetime | None = None,
    practice_for: User | None = None,
    form_key: UUID | None = None,
    now: datetime | None = None,
) -> Assignment:
    """Open a session, or return the one already made with this `form_key`.

    It is for the `chosen` children, or else the whole class. `own_options` has a child's changes.
    Raises `ValueError` for anything that the game's rules don't allow.
    """
    try:
        rules = catalog.find(game)
    except LookupError as error:
        raise ValueError(str(error)) from error
    if rounds not in range(1, MOST_ROUNDS + 1):
        raise ValueError(f"rounds can't be {rounds!r}")
    if table_size not in rules.seats:
        raise ValueError(f"table_size can't be {table_size!r}")
    if team_size not in TEAM_SIZES:
        raise ValueError(f"team_size can't be {team_size!r}")
    now = now or timezone.now()
    opens_at, own_options = opens_at or now, own_options or {}
    if due_at and due_at <= opens_at:
        raise ValueError("due_at must come after opens_at")
    for changes in own_options.values():
        rules.options({**options, **changes})
    fields = {
        "created_by": created_by,
        "game": rules.name,
        # Every option is stored, so that a later change of default alters no session.
        "options": codec.to_json(rules.options(options)),
        "rounds": rounds,
        "table_size": table_size,
        "bot_strength": Strength(bot_strength).value,
        "play_as": PlayAs(play_as).value,
        "team_size": team_size,
        "preset": preset,
        "way": Way(way).value,
        "grouping": Grouping(grouping).value,
        "score_pad": score_pad,
        "whole_class": chosen is None,
        "practice_for": practice_for,
        "created_at": now,
        "opens_at": opens_at,
        "due_at": due_at,
    }
    if form_key is None:
        assignment, is_new = school_class.assignments.create(**fields), True
    else:
        assignment, is_new = school_class.assignments.get_or_create(
            form_key=form_key, defaults=fields
        )
    if is_new:
        Assignee.objects.bulk_create(
            Assignee(assignment=assignment, student=one, options=dict(own_options.get(one, {})))
            for one in (own_options if chosen is None else chosen)
        )
    return assignment


@transaction.atomic
def create_assignments(
    created_by: User, settings_by_class: Mapping[SchoolClass, Mapping[str, Any]]
) -> list[Assignment]:
    """One for each class, or none."""
    return [
        create_assignment(school_class, created_by, **settings)
        for school_class, settings in settings_by_class.items()
    ]


@transaction.atomic
def repeat(source: Assignment, created_by: User, form_key: UUID, now: datetime) -> Assignment:
    """The same again from now, for those of its children who are still in the class."""
    invited = {student.pk: student for student in audience.invited(source)}
    if not (invited or source.whole_class):
        raise NotDone(_("None of that session’s children is still in the class. Choose others."))
    own = source.assignees.filter(student__in=invited).values_list("student", "options")
    return create_assignment(
        source.school_class,
        created_by,
        **{name: getattr(source, name) for name in REPEATED},
        chosen=None if source.whole_class else invited.values(),
        own_options={invited[pk]: options for pk, options in own},
        due_at=schedule.due_if_repeated(source, now),
        form_key=form_key,
        now=now,
    )


def check_can_reschedule(assignment: Assignment, now: datetime) -> None:
    if assignment.has_ended(now):
        raise NotDone(_("That session has ended, so its times can’t change. You can repeat it."))


@transaction.atomic
def reschedule(assignment_id: int, *, opens_at: datetime, due_at: datetime, now: datetime) -> None:
    assignment = _lock(assignment_id)
    check_can_reschedule(assignment, now)
    if opens_at != assignment.opens_at and audience.has_begun(assignment):
        raise NotDone(_("Children have begun that session, so its opening can’t change."))
    assignment.opens_at, assignment.due_at = opens_at, due_at
    assignment.save(update_fields=["opens_at", "due_at"])
    # A screen at a table is waiting for the old due time.
    for table in assignment.tables.filter(finished_at=None):
        broadcast.publish(table.topic)


def check_can_delete(assignment: Assignment) -> None:
    if audience.has_begun(assignment):
        raise NotDone(_("A child has come to that session, so it can’t be deleted."))


@transaction.atomic
def delete_unplayed(assignment_id: int) -> None:
    assignment = _lock(assignment_id)
    check_can_delete(assignment)
    assignment.delete()


def _lock(assignment_id: int) -> Assignment:
    """A child who is arriving either finishes first, or waits for the change."""
    if assignment := Assignment.objects.select_for_update().filter(pk=assignment_id).first():
        return assignment
    raise Gone
