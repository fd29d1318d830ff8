"""Mishaps in any order, after which the teacher does nothing more."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from classroom.play import controls, flow, moving, presence, records
from classroom.play.controls import Declined
from classroom.play.models import Attempt, Round
from classroom.play.waiting import Status
from games.engine import Refused
from tests.play.lessons import Classroom


def mishap(room, child, other, pick):
    pk, now, who = room.pk, room.now, [child.pk]
    table = pick(list(room.session.tables.order_by("pk")))

    def move_on():
        if round_ := flow.latest_round(table.pk):
            controls.move_on(pk, round_.pk, controls.mark_of(round_), now)

    pick(
        [
            lambda: (room.arrive(child), presence.come_back([child], pk, "", now)),
            lambda: (room.arrive(child), presence.come_back([child], pk, "", now)),
            lambda: presence.leave([child], "", now),
            lambda: controls.pause(pk, now),
            lambda: controls.resume(pk, now),
            lambda: controls.resume(pk, now),
            lambda: controls.mark_away(pk, who, now),
            lambda: controls.mark_back(pk, who, now),
            lambda: moving.to_table(pk, who, table.pk, now, anyway=True),
            lambda: moving.to_best_table(pk, who, now),
            lambda: moving.to_seat_of(pk, who, other.pk, now),
            lambda: moving.to_solo(pk, who, now),
            move_on,
        ]
    )()


def everyone_plays(room, answers):
    """False once they have all finished."""
    busy = False
    for arrival in room.session.arrivals.select_related("student").order_by("pk"):
        child = arrival.student
        status = room.status(child)
        busy |= status is not Status.FINISHED and not arrival.has_left
        if status is not Status.PLAYING or arrival.has_left:
            continue
        with suppress(Refused):
            if move := room.step(child):
                answers[child.pk] += move.kind in ("answer", "correct", "claim")
            else:
                flow.mark_ready([child], room.round(child).pk)
    room.wait(8)
    return busy


@pytest.mark.parametrize(
    ("seed", "game", "play_as"),
    [(1, "arithmetic", "alone"), (2, "snap", "alone"), (3, "snap", "teams")],
)
def test_every_child_finishes_and_keeps_their_answers(school_class, six, seed, game, play_as):
    pick, answers = random.Random(seed).choice, Counter()
    room = Classroom(school_class, six[:2], six[2:4], game=game, play_as=play_as, rounds=2)
    for step in range(40):
        with suppress(Declined):
            mishap(room, pick(six), pick(six), pick)
        if step % 4 == 0:
            everyone_plays(room, answers)
            for arrival in room.session.arrivals.seated():
                assert room.screen(arrival.student)["prompt"]

    with suppress(Declined):
        controls.resume(room.pk, room.now)
    assert not all(everyone_plays(room, answers) for _ in range(300))
    assert Counter(Attempt.objects.values_list("student", flat=True)) == +answers
    for round_ in Round.objects.all():
        assert records.replay(round_) == round_.load()[1]
