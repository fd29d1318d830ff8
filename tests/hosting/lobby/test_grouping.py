"""Properties of the pure grouping, for any class."""

from dataclasses import dataclass, replace
from itertools import combinations
from math import ceil
from statistics import correlation, fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.hosting.lobby import grouping
from classroom.hosting.lobby.grouping import Rules, children_at, table_of

METHODS = ["random", "like", "mixed"]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@dataclass
class Case:
    parties: list
    rules: Rules
    accuracy: dict
    method: str

    def plan(self):
        return arrange(self.method, self.parties, self.rules, self.accuracy)


def arrange(method, parties, rules, accuracy):
    if method == "random":
        return grouping.at_random(parties, rules)
    return grouping.by_accuracy(parties, rules, accuracy, mixed=method == "mixed")


def singles(count):
    return [(child,) for child in range(count)]


def everyone(plan):
    return sorted(child for seats in plan.values() for child in children_at(seats))


def pairs_at_tables(plan):
    return {frozenset(p) for seats in plan.values() for p in combinations(children_at(seats), 2)}


def movers(before, after):
    stayed = set(everyone(before)) & set(everyone(after))
    return [child for child in stayed if table_of(before, child) != table_of(after, child)]


@st.composite
def cases(draw, *, most_pairs=25, teams=True):
    sizes = st.sampled_from([1, 1, 1, 1, 2, 2, 3, 4])
    parties, children = [], []
    for _ in range(draw(st.integers(0, 45))):
        parties.append(tuple(range(len(children), len(children) + draw(sizes))))
        children += parties[-1]
    child = st.sampled_from(children or [0])
    most_seats = draw(st.sampled_from([5, 6]))
    rules = Rules(
        table_size=draw(st.integers(2, most_seats)),
        most_seats=most_seats,
        team_size=draw(st.none() | st.integers(2, 4)) if teams else None,
        apart={
            frozenset(pair)
            for pair in draw(st.lists(st.tuples(child, child), max_size=most_pairs))
            if pair[0] != pair[1]
        },
        options=draw(st.dictionaries(child, st.integers(0, 2), max_size=15)),
        seed=str(draw(st.integers(0, 999))),
    )
    accuracy = draw(st.dictionaries(child, st.floats(0, 1), max_size=40))
    return Case(parties, rules, accuracy, draw(st.sampled_from(METHODS)))


def assert_sound(plan, parties, rules):
    assert everyone(plan) == sorted(children_at(parties))
    all_seats = [seat for seats in plan.values() for seat in seats]
    for party in parties:
        assert any(set(party) <= set(seat) for seat in all_seats)
    for seats in plan.values():
        assert 1 <= len(seats) <= rules.most_seats
        at_table = [party for party in parties if party[0] in children_at(seats)]
        assert len({rules.options_of(party) for party in at_table}) == 1
    for seat in all_seats:
        assert tuple(sorted(seat)) in parties or len(seat) <= (rules.team_size or 0)
    for pair in pairs_at_tables(plan) & set(rules.apart):
        assert any(pair <= set(party) for party in parties)


@seeded
@given(cases())
def test_any_class_gets_sound_tables(case):
    plan = case.plan()
    assert_sound(plan, case.parties, case.rules)
    assert list(plan) == list(range(1, len(plan) + 1))


@seeded
@given(cases())
def test_nobody_is_alone_who_could_join_another_table(case):
    plan, rules = case.plan(), case.rules
    for alone, other in ((a, b) for a in plan.values() for b in plan.values() if a is not b):
        if len(alone) == 1 and len(other) < rules.most_seats:
            pairs = {frozenset((a, b)) for a in alone[0] for b in children_at(other)}
            differ = rules.options_of(alone[0]) != rules.options_of(children_at(other))
            assert differ or pairs & rules.apart


@seeded
@given(cases(most_pairs=0))
def test_tables_with_the_same_options_are_even(case):
    plan, rules = case.plan(), case.rules
    for options in range(3):
        sizes = [len(s) for s in plan.values() if rules.options_of(children_at(s)) == options]
        if sizes:
            assert max(sizes) - min(sizes) <= 1
            assert len(sizes) == min(ceil(sum(sizes) / rules.table_size), max(1, sum(sizes) // 2))


@seeded
@given(cases(), st.data())
def test_tables_stay_sound_when_some_have_gone(case, data):
    gone = [party for party in case.parties if data.draw(st.booleans())]
    plan = grouping.at_random(case.parties, case.rules, gone)
    assert_sound(plan, [party for party in case.parties if party not in gone], case.rules)


@seeded
@given(cases(), st.integers(0, 45))
def test_newcomers_are_fitted_in_and_nobody_else_moves(case, early):
    before = replace(case, parties=case.parties[:early]).plan()
    after = grouping.fit_in(before, case.parties, case.rules)
    assert_sound(after, case.parties, case.rules)
    assert grouping.only(after, everyone(before)) == before


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("children", "table_size", "sizes"),
    [
        (0, 4, []),
        (1, 4, [1]),
        (3, 2, [3]),
        (5, 4, [2, 3]),
        (7, 2, [2, 2, 3]),
        (9, 4, [3, 3, 3]),
        (27, 4, [3, 4, 4, 4, 4, 4, 4]),
        (41, 5, [4] * 4 + [5] * 5),
    ],
)
def test_table_sizes(method, children, table_size, sizes):
    plan = arrange(method, singles(children), Rules(table_size, 5), {0: 0.5, 2: 0.9})
    assert sorted(map(len, plan.values())) == sizes


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("children", "team_size", "teams"), [(8, 2, [2] * 4), (27, 3, [3] * 9), (10, 4, [3, 3, 4])]
)
def test_team_sizes(method, children, team_size, teams):
    plan = arrange(method, singles(children), Rules(4, 5, team_size), {})
    assert sorted(len(seat) for seats in plan.values() for seat in seats) == teams


@seeded
@given(
    st.sampled_from(METHODS),
    st.lists(st.frozensets(st.integers(0, 26), min_size=2, max_size=2), max_size=6),
    st.integers(0, 999),
)
def test_a_few_pairs_cost_no_extra_table(method, apart, seed):
    accuracy = {child: child / 27 for child in range(27)}
    plan = arrange(method, singles(27), Rules(4, 5, apart=set(apart), seed=str(seed)), accuracy)
    assert sorted(map(len, plan.values())) == [3, 4, 4, 4, 4, 4, 4]
    assert not pairs_at_tables(plan) & set(apart)


@pytest.mark.parametrize("method", METHODS)
def test_one_tableful_is_split_to_part_a_pair(method):
    plan = arrange(method, singles(4), Rules(4, 5, apart={frozenset((0, 1))}), {})
    assert list(map(len, plan.values())) == [2, 2]
    assert table_of(plan, 0) != table_of(plan, 1)


@pytest.mark.parametrize("seed", "abc")
def test_a_child_who_comes_moves_others_only_to_open_a_table(seed):
    plans = [grouping.at_random(singles(count), Rules(4, 5, seed=seed)) for count in range(41)]
    for count in range(1, 41):
        assert len(movers(plans[count - 1], plans[count])) <= (2 if count % 4 == 1 else 0)


def test_a_child_who_goes_moves_one_other_at_most():
    rules = Rules(4, 5)
    before = grouping.at_random(singles(27), rules)
    for party in singles(27):
        assert len(movers(before, grouping.at_random(singles(27), rules, [party]))) <= 1


@pytest.mark.parametrize("rules", [Rules(4, 5), Rules(2, 5), Rules(2, 5, 2), Rules(2, 5, 3)])
def test_coming_in_together_is_no_way_to_sit_together(rules):
    plans = [grouping.at_random(singles(27), replace(rules, seed=str(seed))) for seed in range(40)]
    together = [table_of(plan, c) == table_of(plan, c + 1) for plan in plans for c in range(26)]
    assert fmean(together) < 0.35  # filling each table in turn gives 0.5 or more


ACCURACY = {child: child / 24 for child in range(24)}


def test_like_tables_hold_neighbours_in_accuracy():
    plan = grouping.by_accuracy(singles(24), Rules(4, 5), ACCURACY, mixed=False)
    tables = sorted(sorted(children_at(seats)) for seats in plan.values())
    assert tables == [list(range(first, first + 4)) for first in range(0, 24, 4)]


def test_mixed_tables_hold_one_from_each_quarter():
    plan = grouping.by_accuracy(singles(24), Rules(4, 5), ACCURACY, mixed=True)
    for seats in plan.values():
        assert sorted(child // 6 for child in children_at(seats)) == [0, 1, 2, 3]
        assert sum(children_at(seats)) == 46


def test_no_number_size_or_order_of_play_ranks_children():
    plans = [
        grouping.by_accuracy(singles(22), Rules(4, 5, seed=str(seed)), ACCURACY, mixed=False)
        for seed in range(150)
    ]
    tables = [(number, children_at(seats)) for plan in plans for number, seats in plan.items()]
    means = [fmean(children) for _, children in tables]
    assert abs(correlation([number for number, _ in tables], means)) < 0.1
    assert abs(correlation([len(children) for _, children in tables], means)) < 0.1
    assert 0.4 < fmean(children[0] < children[1] for _, children in tables) < 0.6


def test_a_child_of_unknown_accuracy_is_not_taken_for_the_weakest():
    thirds = set()
    for seed in range(30):
        plan = grouping.by_accuracy(singles(25), Rules(4, 5, seed=str(seed)), ACCURACY, mixed=False)
        thirds.add(min(children_at(plan[table_of(plan, 24)])) // 8)
    assert thirds == {0, 1, 2}


def test_a_newcomer_joins_children_who_are_in_and_leaves_kept_places():
    kept = {1: [(1,), (2,)], 2: [(3,), (4,), (5,)], 3: [(6,), (7,), (8,), (9,)]}
    plan = grouping.fit_in(kept, [(3,), (6,), (10,)], Rules(4, 5))
    assert plan == kept | {2: [(3,), (4,), (5,), (10,)]}


def test_a_lone_newcomer_takes_an_extra_seat_but_two_open_a_table():
    full = {2: singles(4)}
    assert grouping.fit_in(full, singles(5), Rules(4, 5)) == {2: singles(5)}
    assert sorted(grouping.fit_in(full, singles(6), Rules(4, 5))[1]) == [(4,), (5,)]


def test_children_placed_apart_who_share_a_device_take_the_first_ones_seat():
    plan = grouping.fit_in({1: [(1,), (2,)], 2: [(3,)]}, [(2, 3)], Rules(4, 5))
    assert plan == {1: [(1,), (2, 3)]}
