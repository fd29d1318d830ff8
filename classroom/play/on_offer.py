"""The sessions on a child's home, the most pressing first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from classroom.assignments import audience
from classroom.assignments.access import assignments_for
from classroom.assignments.models import Assignment, Way
from classroom.people.models import User
from classroom.play import sharing
from classroom.play.models import Arrival

# A lesson may be opened the day before. Once it has lain idle this long, homework comes first.
LESSON_IS_CURRENT = timedelta(hours=24)
# A lobby may be got ready the week before.
LOBBY_IS_CURRENT = timedelta(days=7)
DAYS_KNOWN_BY_NAME = 6


@dataclass(frozen=True)
class Game:
    session: Assignment
    options: audience.Options  # for its picture; they are never named
    begun: bool
    finished: bool
    due: str


def games_for(company: Sequence[User], now: datetime) -> list[Game]:
    """Today's lessons, then homework by its due time, then lessons that were never ended."""
    since = now - LESSON_IS_CURRENT
    visited = Arrival.objects.filter(assignment=OuterRef("pk"), seen_at__gt=since)
    sessions = (
        assignments_for(company[0])
        .filter(ended_at=None, practice_for=None)
        .exclude(due_at__lte=now)
        .annotate(visited=Exists(visited))
        .select_related("school_class__school")
        .order_by("-opens_at", "-pk")
    )
    current = {
        each
        for each in sessions
        if each.visited
        or now - each.opens_at < (LOBBY_IS_CURRENT if each.in_lobby else LESSON_IS_CURRENT)
    }

    def urgency(game: Game) -> tuple[int, datetime, bool]:
        if game.session.way == Way.OWN:
            return 1, game.session.due_at or now, not game.begun
        return 0 if game.session in current else 2, now, not game.begun

    theirs = Arrival.objects.filter(assignment__in=list(sessions), student__in=company)
    arrivals = list(theirs.select_related("table"))
    return sorted((_game(each, company, arrivals, now) for each in sessions), key=urgency)


def due_in_words(due_at: datetime, now: datetime, zone: ZoneInfo) -> str:
    due = due_at.astimezone(zone)
    if due.time() == time.min:  # or it would seem to be open all that day
        due -= timedelta(minutes=1)
    days = (due.date() - now.astimezone(zone).date()).days
    if days <= 0:
        return _("Finish by %(time)s today") % {"time": date_format(due, "G:i")}
    if days == 1:
        return _("Finish by %(time)s tomorrow") % {"time": date_format(due, "G:i")}
    day = date_format(due, "l" if days <= DAYS_KNOWN_BY_NAME else _("j F"))
    return _("Finish by %(day)s") % {"day": day}


def _game(
    session: Assignment, company: Sequence[User], arrivals: Sequence[Arrival], now: datetime
) -> Game:
    in_session = (one for one in arrivals if one.assignment_id == session.pk)
    here = sharing.at_device([student.pk for student in company], in_session)
    table = here[0].table if here else None
    zone = session.school_class.school.zone
    return Game(
        session,
        options=table.options if table else audience.options_at_device(session, company),
        begun=bool(here) and not session.in_lobby,
        finished=bool(table and table.finished_at),
        due=due_in_words(session.due_at, now, zone) if session.due_at else "",
    )
