"""Where a child could be moved to, and what stands in the way."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from classroom.hosting.access import Host
from classroom.hosting.roll import Roll
from classroom.play.fitting import IMPOSSIBLE, Fit, Obstacle
from classroom.play.models import Arrival, Table
from classroom.play.moving import WHY_NOT


@dataclass(frozen=True)
class Destination:
    table: Table
    is_their_own: bool
    names: str
    objections: list[str]
    is_possible: bool
    sharers: list[tuple[int, str]]  # whose seat they could share: id and name
    objections_to_sharing: list[str]


def destinations(host: Host, roll: Roll, arrival: Arrival) -> list[Destination]:
    fit = Fit(host.assignment, [one.student_id for one in roll.at_device_with(arrival)])

    def in_words(obstacles: list[Obstacle]) -> list[str]:
        return [discreetly(host, str(WHY_NOT[obstacle])) for obstacle in obstacles]

    found = []
    for table in fit.tables:
        there, obstacles = roll.at_table(table.pk), fit.obstacles(table)
        impossible = [obstacle for obstacle in obstacles if obstacle in IMPOSSIBLE]
        others = [one for one in there if one.party != arrival.party and not one.has_left]
        found.append(
            Destination(
                table,
                is_their_own=table.pk == arrival.table_id,
                names=", ".join(roll.names[one.student_id] for one in there),
                objections=in_words(impossible or obstacles),
                is_possible=not impossible,
                sharers=[(one.student_id, roll.names[one.student_id]) for one in others],
                objections_to_sharing=in_words(fit.obstacles(table, sharing_a_seat=True)),
            )
        )
    return found


def discreetly(host: Host, reason: str) -> str:
    """A substitute isn't told which children are kept apart."""
    if host.is_substitute and reason == str(WHY_NOT[Obstacle.KEPT_APART]):
        return _("Their teacher would choose another table.")
    return reason
