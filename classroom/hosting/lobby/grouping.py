"""Who sits with whom. Pure: children are ids, and the same input gives the same tables."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from statistics import fmean

from classroom.hosting.lobby.packing import Packing, Pairs, Unit, clash, luck

Party = tuple[int, ...]  # the children at one device
Seat = tuple[int, ...]
Plan = dict[int, list[Seat]]  # by table number


@dataclass(frozen=True)
class Rules:
    table_size: int
    most_seats: int
    team_size: int | None = None
    apart: Pairs = frozenset()
    # Children with the same number have the same options, and lower is gentler.
    options: Mapping[int, int] = field(default_factory=dict)
    seed: str = ""

    def options_of(self, children: Iterable[int]) -> int:
        return min(self.options.get(child, 0) for child in children)


def children_at(seats: Iterable[Seat]) -> list[int]:
    return [child for seat in seats for child in seat]


def at_random(parties: Sequence[Party], rules: Rules, gone: Collection[Party] = ()) -> Plan:
    """Seats them in the order given, then takes out those `gone`, so that neither moves many."""

    def pack(packing: Packing, units: Sequence[Unit]) -> dict[int, list[Unit]]:
        for unit in units:
            packing.add(unit)
        packing.remove({unit.key for unit in units if unit.children in gone})
        return packing.numbered()

    return _arrange(parties, rules, {}, pack)


def by_accuracy(
    parties: Sequence[Party], rules: Rules, accuracy: Mapping[int, float], *, mixed: bool
) -> Plan:
    """`accuracy` leaves out any child of whom too little is known."""

    def pack(packing: Packing, units: Sequence[Unit]) -> dict[int, list[Unit]]:
        add = packing.add_mixed if mixed else packing.add_alike
        for options in sorted({unit.options for unit in units}):
            add([unit for unit in units if unit.options == options])
        # Numbered by luck, since the order that they were made in is a ranking.
        groups = sorted(
            packing.groups.values(),
            key=lambda group: min(luck(rules.seed, "number", *unit.children) for unit in group),
        )
        return dict(enumerate(groups, 1))

    return _arrange(parties, rules, accuracy, pack)


def fit_in(plan: Plan, parties: Sequence[Party], rules: Rules) -> Plan:
    """Gives every party a seat. Nobody in the plan moves, except to join their own device.

    The plan may keep places for children in no party, who have yet to come.
    """
    plan = _unite(plan, parties)
    placed = {child for seats in plan.values() for child in children_at(seats)}
    here = set(children_at(parties))
    left_over = [
        party
        for party in parties
        if party[0] not in placed
        and not _join_team(plan, party, rules, here)
        and not _take_seat(plan, party, rules, here, rules.table_size)
    ]
    for seats in at_random(left_over, rules).values():
        if len(seats) > 1 or not _take_seat(plan, seats[0], rules, here, rules.most_seats):
            plan[free_number(plan)] = seats
    return dict(sorted(plan.items()))


def only(plan: Plan, children: Container[int]) -> Plan:
    """Without anyone else, or the seats and tables that this empties."""
    thinned = {
        number: [kept for seat in seats if (kept := tuple(c for c in seat if c in children))]
        for number, seats in plan.items()
    }
    return {number: seats for number, seats in thinned.items() if seats}


def without(plan: Plan, children: Collection[int]) -> Plan:
    everyone = {child for seats in plan.values() for child in children_at(seats)}
    return only(plan, everyone - set(children))


def moved(plan: Plan, party: Party, table: int, teammate: int | None = None) -> Plan:
    """To a seat of their own at that table, which may be new, or else to a teammate's there."""
    plan = without(plan, party)
    seats = plan.setdefault(table, [])
    if teammate in children_at(seats):
        plan[table] = [seat + party if teammate in seat else seat for seat in seats]
    else:
        seats.append(party)
    return dict(sorted(plan.items()))


def table_of(plan: Plan, child: int) -> int | None:
    return next((number for number, seats in plan.items() if child in children_at(seats)), None)


def free_number(plan: Plan) -> int:
    return next(number for number in count(1) if number not in plan)


def _arrange(
    parties: Sequence[Party],
    rules: Rules,
    accuracy: Mapping[int, float],
    pack: Callable[[Packing, Sequence[Unit]], dict[int, list[Unit]]],
) -> Plan:
    def unit(key: int, children: Seat, weight: int) -> Unit:
        known = [accuracy[child] for child in children if child in accuracy]
        mean = fmean(known) if known else None
        return Unit(key, children, rules.options_of(children), weight, mean)

    seats = {party[0]: party for party in parties}
    if size := rules.team_size:
        members = [unit(key, party, len(party)) for key, party in seats.items()]
        teams = pack(Packing(size, size, rules.apart, f"{rules.seed}/teams"), members)
        seats = {
            number: tuple(sorted(children_at(member.children for member in team)))
            for number, team in teams.items()
        }
    packing = Packing(rules.table_size, rules.most_seats, rules.apart, rules.seed)
    tables = pack(packing, [unit(key, seat, 1) for key, seat in seats.items()])
    # The order of play is by luck too.
    return {
        number: sorted((each.children for each in units), key=lambda s: luck(rules.seed, "turn", s))
        for number, units in tables.items()
    }


def _unite(plan: Plan, parties: Sequence[Party]) -> Plan:
    """A party sits where the first of them with a place has it."""
    placed = {child for seats in plan.values() for child in children_at(seats)}
    followers: defaultdict[int, list[int]] = defaultdict(list)
    for party in parties:
        if (leader := next((child for child in party if child in placed), None)) is not None:
            followers[leader] = [child for child in party if child != leader]
    plan = without(plan, [child for each in followers.values() for child in each])
    return {
        number: [tuple(c for child in seat for c in (child, *followers[child])) for seat in seats]
        for number, seats in plan.items()
    }


def _suitable(plan: Plan, seat: Seat, rules: Rules, here: Container[int]) -> list[int]:
    """Tables with their options, somebody to play with and nobody to avoid, the emptiest first."""
    suitable = []
    for number, seats in plan.items():
        everyone = children_at(seats)
        present = [child for child in everyone if child in here]
        if (
            present
            and rules.options_of(present) == rules.options_of(seat)
            and not clash(seat, everyone, rules.apart)
        ):
            suitable.append(number)
    return sorted(suitable, key=lambda number: (len(plan[number]), number))


def _join_team(plan: Plan, party: Party, rules: Rules, here: Container[int]) -> bool:
    if rules.team_size is None:
        return False
    for number in _suitable(plan, party, rules, here):
        smallest = min(plan[number], key=len)
        if len(smallest) + len(party) <= rules.team_size:
            plan[number][plan[number].index(smallest)] += party
            return True
    return False


def _take_seat(plan: Plan, seat: Seat, rules: Rules, here: Container[int], room: int) -> bool:
    roomy = [number for number in _suitable(plan, seat, rules, here) if len(plan[number]) < room]
    if roomy:
        plan[roomy[0]].append(seat)
    return bool(roomy)
