"""The lobby as it is shown. Names are in alphabetical order, which gives nothing away."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.assignments.models import Grouping
from classroom.hosting.lobby import conflicts
from classroom.hosting.lobby.grouping import table_of
from classroom.hosting.lobby.room import BY_ACCURACY, Room
from classroom.people.names import sort_key
from classroom.play.names import joined


@dataclass(frozen=True)
class Child:
    id: int
    name: str
    is_here: bool
    why_gone: str  # of one who has been here
    table: int | None


@dataclass(frozen=True)
class TableCard:
    number: int
    seats: list[list[Child]]
    bots: int
    warnings: list[str]


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    hint: str


def child(room: Room, child_id: int) -> Child:
    arrival, is_here, why_gone = room.arrivals.get(child_id), child_id in room.here, ""
    if child_id in room.learning:
        why_gone = _("learning to play")
    elif arrival and not is_here:
        why_gone = _("signed out") if arrival.has_left else _("dropped off")
    return Child(child_id, room.names[child_id], is_here, why_gone, table_of(room.plan, child_id))


def not_in(room: Room) -> list[Child]:
    return [child(room, each) for each in room.invited if each not in room.here]


def tables(room: Room) -> list[TableCard]:
    cards = []
    for number, seats in room.plan.items():
        in_order = [sorted(seat, key=room.invited.index) for seat in seats]
        in_order.sort(key=lambda seat: room.invited.index(seat[0]))
        playing = sum(bool(room.here.intersection(seat)) for seat in seats)
        cards.append(
            TableCard(
                number,
                [[child(room, each) for each in seat] for seat in in_order],
                bots=max(0, room.rules.table_size - playing) if playing else 0,
                warnings=list(conflicts.at_table(room, number)),
            )
        )
    return cards


def groupings_for(*, is_substitute: bool) -> list[Choice]:
    hints = {
        Grouping.RANDOM: _("New tables with every shuffle."),
        Grouping.LIKE: _("Children with similar recent accuracy sit together."),
        Grouping.MIXED: _("Each table has a spread of recent accuracy."),
        Grouping.BY_HAND: _("You choose. It can be done before children come."),
    }
    return [
        Choice(each.value, str(each.label), hint)
        for each, hint in hints.items()
        if not (is_substitute and each in BY_ACCURACY)
    ]


def grouping_name(room: Room, *, is_substitute: bool) -> str:
    if is_substitute and room.assignment.grouping in BY_ACCURACY:
        return _("The teacher’s choice")
    return room.assignment.get_grouping_display()


def little_known(room: Room) -> list[str]:
    """The children whom a grouping by accuracy has to place by chance."""
    if room.assignment.grouping not in BY_ACCURACY:
        return []
    unknown = room.here - set(room.accuracy)
    return [name for each, name in room.names.items() if each in unknown]


def options_by_table(room: Room) -> dict[int, str]:
    """Only if children differ."""
    if not room.options_differ:
        return {}
    return {number: conflicts.options_at(room, seats) for number, seats in room.plan.items()}


def pairs(room: Room) -> list[tuple[str, str]]:
    """Each pair of present members of the class, as a form's value and as names."""
    named = [
        ("-".join(map(str, sorted(pair))), sorted((room.names[c] for c in pair), key=sort_key))
        for pair in room.rules.apart
        if pair <= room.names.keys()
    ]
    return sorted(((key, joined(names)) for key, names in named), key=lambda p: sort_key(p[1]))
