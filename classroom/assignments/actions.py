from collections.abc import Mapping
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone

from classroom.assignments.models import MOST_ROUNDS, TEAM_SIZES, Assignment, PlayAs
from classroom.people.models import SchoolClass, User
from games import catalog, codec
from games.engine import Strength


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
    practice_for: User | None = None,
    form_key: UUID | None = None,
    now: datetime | None = None,
) -> Assignment:
    """Open a session, or return the one already made with this `form_key`.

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
        "practice_for": practice_for,
        "created_at": now or timezone.now(),
    }
    if form_key is None:
        return school_class.assignments.create(**fields)
    return school_class.assignments.get_or_create(form_key=form_key, defaults=fields)[0]
