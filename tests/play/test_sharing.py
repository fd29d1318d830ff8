"""Teams and partners."""

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.people.company import add_friend
from classroom.play import attempts, presence, referee, seating, snapshot
from classroom.play.models import Arrival, Attempt
from classroom.play.screens import regions
from games.engine import Move, Refused
from tests import factories
from tests.play.tables import Playing, assign


@pytest.fixture
def children(school_class):
    return [factories.make_student(school_class, f"Child{n} Test") for n in range(9)]


def seats(assignment):
    """Each child's table and seat, in order of arrival."""
    return list(assignment.arrivals.order_by("pk").values_list("table__number", "seat_number"))


def screen(table, *company):
    drawn = regions.draw(snapshot.take(table.table.pk), [one.pk for one in company], table.now)
    return {name: str(region.html) for name, region in drawn.items()}


def test_teams_fill_up_and_a_device_is_never_split(school_class, children):
    assignment = assign(school_class, play_as="teams", team_size=3)
    for device in ([0], [1], [2, 3], [4], [5, 6], [7], [8]):
        seating.arrive([children[n] for n in device], assignment.pk, timezone.now())
    assert seats(assignment) == [(1, 0)] * 2 + [(1, 1)] * 2 + [(1, 0)] + [(2, 0)] * 3 + [(2, 1)]
    assert not assignment.tables.exclude(starts_at=None).exists()


@pytest.mark.parametrize("game", ["arithmetic", "snap"])
def test_a_teams_answers_are_nobodys_own(school_class, ana, ben, game):
    cleo = factories.make_student(school_class, "Cleo Diaz")
    table = Playing(assign(school_class, game, play_as="teams"), [ana, ben], cleo)
    table.play_round()
    assert set(Attempt.objects.values_list("seat__number", "in_team")) == {(0, True), (1, False)}
    assert {attempt.student for attempt in attempts.counted()} == {cleo}


def test_teammates_on_their_own_devices_share_a_hand_and_either_can_move(school_class, ana, ben):
    assignment, now = assign(school_class, play_as="teams"), timezone.now()
    seating.arrive([ana], assignment.pk, now)
    table = Playing(assignment, ben)
    referee.submit([ana], table.round.pk, Move("take", data={"source": "deck"}), now)
    assert screen(table, ana) == screen(table, ben)

    presence.leave([ana], "", now)
    assert not table.state.players[0].away
    card = str(table.state.taken)
    referee.submit([ben], table.round.pk, Move("discard", data={"card": card}), now)
    assert str(table.state.discards[-1]) == card


@pytest.mark.parametrize("play_as", ["partners", "alone"])
def test_partners_take_alternate_rounds_and_own_their_answers(school_class, ana, ben, play_as):
    table = Playing(assign(school_class, rounds=3, play_as=play_as), [ana, ben])
    for name in ("Ana R.", "Ben O.", "Ana R."):
        assert f"{name}’s round" in screen(table, ana, ben)["prompt"]
        table.play_round()
        table.go_on()
    owners = set(attempts.counted().values_list("seat__round__number", "student"))
    assert owners == {(1, ana.pk), (2, ben.pk), (3, ana.pk)}


def test_a_partner_left_alone_plays_every_round_as_themselves(school_class, ana, ben):
    table = Playing(assign(school_class, rounds=3, play_as="partners"), [ana, ben])
    presence.leave([ana], "", table.now)
    table.students = (ben,)
    assert "Ben O.’s round" in screen(table, ben)["prompt"]
    for _ in range(3):
        table.play_round()
        table.go_on()
    assert {attempt.student for attempt in Attempt.objects.all()} == {ben}
    assert [seat.round.number for seat in ana.seats.all()] == [1]


@pytest.mark.parametrize("joins_in", [1, 2])
def test_a_partner_who_joins_later_plays_the_next_round(school_class, ana, ben, joins_in):
    table = Playing(assign(school_class, rounds=3), ana)
    for number in range(1, joins_in + 1):
        if number == joins_in:
            assert seating.arrive([ana, ben], table.assignment.pk, table.now) == table.table
            table.students = ([ana, ben],)
        table.play_round()
        table.go_on()
    assert list(table.round.seats.get(number=0).students.all()) == [ben]


def test_a_partner_on_another_device_waits_until_they_take_over(school_class, ana, ben):
    table = Playing(assign(school_class, rounds=2, play_as="partners"), [ana, ben])
    seating.arrive([ben], table.assignment.pk, table.now)
    waiting = screen(table, ben)
    assert "Ana R.’s round" in waiting["prompt"]
    assert "data-card" not in "".join(waiting.values())
    with pytest.raises(Refused, match="not_your_turn"):
        table.move(ben, "knock")

    presence.take_over([ben], table.assignment.pk, "ben's device", table.now)
    with pytest.raises(Refused, match="not_your_turn"):
        table.move(ana, "knock")
    table.move(ben, "knock")
    assert "Ben O.’s round" in screen(table, ben)["prompt"]


def test_a_friend_with_a_seat_elsewhere_is_told_that_this_one_is_not_theirs(school_class, ana, ben):
    table = Playing(assign(school_class), ana, ben)
    presence.leave([ben], "", table.now)
    seating.arrive([ana, ben], table.assignment.pk, table.now)
    presence.come_back([ana, ben], table.assignment.pk, "shared", table.now)
    assert "Only Ana R. plays here" in screen(table, ana, ben)["prompt"]
    assert [player.away for player in table.state.players] == [False, True]


def test_a_teammate_who_says_goodbye_leaves_the_other_playing_as_themselves(
    client, school_class, ana, ben
):
    table = Playing(assign(school_class, rounds=2, play_as="teams"), [ana, ben])
    client.force_login(ana)
    session = client.session
    add_friend(session, ben)
    session.save()
    client.post(reverse("people:remove_friend", args=[ben.pk]))
    table.students = (ana,)
    for _ in range(2):
        table.play_round()
        table.go_on()
    assert set(ana.attempts.values_list("seat__round__number", "in_team")) == {
        (1, True),
        (2, False),
    }


def test_a_friend_from_another_class_is_not_seated(school, school_class, ana):
    fay = factories.make_student(factories.make_class(school, name="Foxes"), "Fay")
    seating.arrive([ana, fay], assign(school_class).pk, timezone.now())
    assert [arrival.student for arrival in Arrival.objects.all()] == [ana]
