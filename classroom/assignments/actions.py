from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from classroom.assignments.models import MOST_ROUNDS, TEAM_SIZES, Assignment, Grouping, PlayAs, Way
from classroom.people.models import SchoolClass, User
from games import catalog, codec
from games.engine import Strength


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
        for student in own_options if chosen is None else chosen:
            assignment.assignees.create(student=student, options=dict(own_options.get(student, {})))
    return assignment
