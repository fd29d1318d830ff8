"""Where the tables aren't what the teacher might expect, in plain words."""

from collections.abc import Collection, Iterator
from itertools import combinations

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.assignments import audience
from classroom.assignments.describe import options_label
from classroom.hosting.lobby import grouping
from classroom.hosting.lobby.grouping import Plan, Seat, children_at
from classroom.hosting.lobby.room import Room
from classroom.play.names import joined


def why_not_start(room: Room, plan: Plan) -> str:
    assignment = room.assignment
    if room.now < assignment.opens_at:
        opens = timezone.localtime(assignment.opens_at)
        return _("It opens on %(day)s at %(time)s.") % {
            "day": date_format(opens, "MONTH_DAY_FORMAT"),
            "time": date_format(opens, "TIME_FORMAT"),
        }
    if not assignment.is_open(room.now):
        return _("This session has ended.")
    if not room.here:
        return _("Nobody is in yet.")
    for number, seats in grouping.only(plan, room.here).items():
        if len(seats) > room.rules.most_seats:
            return _("Table %(number)d is too full. This game has %(most)d seats at most.") % {
                "number": number,
                "most": room.rules.most_seats,
            }
    return ""


def at_table(room: Room, number: int) -> Iterator[str]:
    """Those that the whole class may see."""
    rules, seats = room.rules, room.plan[number]
    playing = [seat for seat in seats if room.here.intersection(seat)]
    sizes = {"most": rules.most_seats}
    if len(playing) > rules.most_seats:
        yield _("Too full to start. This game has %(most)d seats at most.") % sizes
    elif len(seats) > rules.most_seats:
        yield _("Too full if everyone comes. This game has %(most)d seats at most.") % sizes
    if rules.team_size and any(len(seat) > rules.team_size for seat in seats):
        yield _("A team here has more than %(size)d children.") % {"size": rules.team_size}
    for party in room.parties if room.by_hand else ():
        planned = {grouping.table_of(room.placed, child) for child in party} - {None}
        if len(planned) > 1 and party[0] in children_at(seats):
            yield _("%(names)s were placed at different tables, but share a device.") % {
                "names": _names(room, party)
            }


def about_options(room: Room) -> Iterator[str]:
    for number, seats in room.plan.items():
        yield from _mixed_options(room, number, seats)
    playing = grouping.only(room.plan, room.here)
    plays = [room.rules.options_of(children_at(seats)) for seats in playing.values()]
    for (number, seats), options in zip(playing.items(), plays, strict=True):
        if len(seats) == 1 and plays.count(options) == 1 and len(plays) > 1:
            yield ngettext(
                "No other table has %(options)s, so %(names)s will play bots at table %(number)d.",
                "No other table has %(options)s, so %(names)s will play bots together at "
                "table %(number)d.",
                len(seats[0]),
            ) % _details(room, number, seats[0])


def about_pairs(room: Room) -> Iterator[str]:
    for number, seats in room.plan.items():
        for pair in combinations(children_at(seats), 2):
            if frozenset(pair) not in room.rules.apart:
                continue
            if pair[1] in room.party_of(pair[0]):
                sentence = _(
                    "%(names)s are to be kept apart, but share a device at table %(number)d. "
                    "Give one of them another device."
                )
            else:
                sentence = _(
                    "%(names)s are to be kept apart, but are both placed at table %(number)d."
                )
            yield sentence % _details(room, number, pair)
    if not room.by_hand:
        yield from _alone_for_a_pair(room)


def options_at(room: Room, seats: Collection[Seat]) -> str:
    """What a table will play: by those who are in, or else by those expected."""
    everyone = children_at(seats)
    return _label(room, room.here.intersection(everyone) or everyone)


def _mixed_options(room: Room, number: int, seats: list[Seat]) -> Iterator[str]:
    everyone = children_at(seats)
    playing = room.here.intersection(everyone) or set(everyone)
    plays = room.rules.options_of(playing)
    for child in sorted(everyone, key=room.invited.index):
        if room.rules.options[child] == plays:
            continue
        details = _details(room, number, [child]) | {"plays": options_at(room, seats)}
        if room.rules.options[child] < plays:
            sentence = _(
                "%(names)s has %(options)s, but isn’t in. If you start now, table %(number)d "
                "plays %(plays)s, even after they come."
            )
        elif room.rules.options_of(room.party_of(child)) == plays:
            sentence = _(
                "%(names)s has %(options)s, but shares a device, so will play the gentler "
                "%(plays)s at table %(number)d."
            )
        else:
            sentence = _(
                "%(names)s has %(options)s, but table %(number)d will play %(plays)s, the "
                "gentlest of its children’s."
            )
        yield sentence % details


def _alone_for_a_pair(room: Room) -> Iterator[str]:
    plays = [room.rules.options_of(children_at(seats)) for seats in room.plan.values()]
    for (number, seats), options in zip(room.plan.items(), plays, strict=True):
        if len(seats) == 1 and plays.count(options) > 1:
            yield _("To keep a pair apart, table %(number)d has only %(names)s and bots.") % (
                _details(room, number, seats[0])
            )


def _details(room: Room, number: int, children: Collection[int]) -> dict[str, object]:
    return {"number": number, "names": _names(room, children), "options": _label(room, children)}


def _label(room: Room, children: Collection[int]) -> str:
    shared = audience.gentlest(room.options[child] for child in children)
    return options_label(room.assignment.game, shared)


def _names(room: Room, children: Collection[int]) -> str:
    return joined(name for child, name in room.names.items() if child in children)
