import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection

from classroom.play import attempts, records, referee, timing
from classroom.play.models import Attempt, Equation, LoggedMove, Round, Score
from games.arithmetic.state import Phase
from games.engine import Actor, Move, Refused
from tests import factories
from tests.play.tables import Playing, assign, right_claim


def stored():
    return list(Round.objects.values()), LoggedMove.objects.count(), Attempt.objects.count()


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("arithmetic", {"level": 3}),
        ("arithmetic", {"turn_seconds": 5, "every_step": False}),
        ("snap", {}),
        ("snap", {"simplified": True, "play_on": True, "check_at_once": True}),
    ],
)
def test_the_stored_state_is_the_replay(school_class, ana, ben, game, options):
    table = Playing(assign(school_class, game, table_size=3, **options), ana, ben)
    table.wait(30)
    table.play_round()

    assert records.replay(table.round) == table.state
    assert table.round.moves.filter(by=Actor.BOT).exists()
    assert Score.objects.count() == 3
    assert set(Attempt.objects.values_list("student", "seat__number")) == {(ana.pk, 0), (ben.pk, 1)}


def test_a_wrong_answer_is_stored_as_given(school_class, ana, ben):
    table = Playing(assign(school_class), ana, ben)
    table.play_until(lambda state: state.phase is Phase.WORKING)
    before = table.state.now
    asked = table.view(ana).asking
    table.wait(6)
    table.move(ana, "answer", question=asked.name, said=77)

    attempt = Attempt.objects.get()
    assert (attempt.student, attempt.school_class) == (ana, school_class)
    assert (attempt.sum, attempt.said, attempt.correct) == (str(asked.sum), 77, False)
    assert (attempt.first_try, attempt.in_team, attempt.source) == (True, False, "class")
    assert attempt.took_ms == table.state.now - before == 7000


def test_a_repeated_move_applies_once(school_class, ana, ben):
    table = Playing(assign(school_class), ana, ben)
    take = Move("take", data={"source": "deck"}, id="once")
    table.submit(ana, take)
    before = stored()

    with pytest.raises(Refused, match="repeated"):
        table.submit(ana, take)
    assert stored() == before


def test_one_childs_move_id_cannot_block_anothers(school_class, ana, ben):
    table = Playing(assign(school_class), ana, ben)
    table.submit(ana, Move("knock", id="same"))
    table.submit(ben, Move("take", data={"source": "deck"}, id="same"))
    assert len(table.view(ben).hand) == 6


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Move("take", seat=0, data={"source": "deck"}), "not_your_turn"),
        (Move("end_now", by=Actor.HOST), "not_allowed"),
        (Move("away", seat=0, by=Actor.HOST), "not_allowed"),
        (Move("take", data={"source": "deck", "extra": "\0"}), "malformed"),
        (Move("shuffle"), "malformed"),
    ],
)
def test_a_refused_move_changes_nothing(school_class, ana, ben, move, reason):
    table = Playing(assign(school_class), ana, ben)
    before = stored()
    with pytest.raises(Refused, match=reason):
        referee.submit([ben], table.round.pk, move, table.now)
    assert stored() == before


def test_a_child_cannot_move_at_another_table(school_class, ana, ben):
    cleo = factories.make_student(school_class, "Cleo Diaz")
    table = Playing(assign(school_class), ana, ben)
    with pytest.raises(Refused, match="no_such_seat"):
        table.move(cleo, "knock")


def test_a_move_and_its_facts_commit_together(school_class, ana, ben, monkeypatch):
    table = Playing(assign(school_class), ana, ben)
    before = stored()
    monkeypatch.setattr(records, "store_facts", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.move(ana, "knock")
    assert stored() == before


@pytest.mark.django_db(transaction=True)
def test_simultaneous_snaps_give_one_winner(school_class, monkeypatch):
    children = [factories.make_student(school_class, f"Child{n} Test") for n in range(6)]
    commit, contests = referee._Draft.commit, 0

    while contests < 12:
        table = Playing(assign(school_class, "snap", table_size=6), *children)
        claims = {child: claim for child in children if (claim := right_claim(table.view(child)))}
        if len(claims) < 3:
            continue
        contests += 1
        # Nobody writes until all have read the same version, so the snaps really do collide.
        all_have_read = threading.Barrier(len(claims), timeout=60)

        def commit_together(draft, student_id, barrier=all_have_read):
            if draft.round.version == 0:
                barrier.wait()
            return commit(draft, student_id)

        def snap(child, table=table, claims=claims):
            try:
                table.submit(child, claims[child])
            finally:
                connection.close()

        monkeypatch.setattr(referee._Draft, "commit", commit_together)
        with ThreadPoolExecutor(len(claims)) as pool:
            list(pool.map(snap, claims))

        equations = Equation.objects.filter(seat__round=table.round)
        assert sorted(e.too_late for e in equations) == [False] + [True] * (len(claims) - 1)
        assert sum(len(player.held) for player in table.state.players) == 1
        assert attempts.counted().filter(seat__round=table.round, correct=True).count() == len(
            claims
        )
        assert records.replay(table.round) == table.state


def test_overdue_bots_move_before_the_child(school_class, ana):
    table = Playing(assign(school_class, "snap"), ana)
    game, state = table.round.load()
    view = table.view(ana)
    table.now += timedelta(milliseconds=game.deadline(state) + 1)
    table.move(ana, "discard", card=view.hand[0].id, target=view.target.id)
    assert [move.by for move in table.round.moves.order_by("number")] == ["bot", "player"]


def test_bots_do_not_play_while_nobody_is_there(school_class, ana):
    table = Playing(assign(school_class, "snap", round_seconds=120), ana)
    before = table.state
    table.now += timedelta(hours=1)
    referee.wake(table.round.pk, table.now)
    assert table.state == before

    table.wait(60)
    assert not table.state.over
    assert table.round.moves.filter(by=Actor.BOT).exists()
    table.wait(60)
    assert table.state.over


def test_a_child_who_keeps_another_waiting_is_marked_away_until_they_move(school_class, ana, ben):
    table = Playing(assign(school_class), ana, ben)
    table.wait(timing.TURN_PATIENCE_MS / 1000 - 1)
    assert not table.round.moves.exists()
    table.wait(10)
    assert table.state.players[0].away
    assert table.view(ben).turn == 1

    table.move(ben, "knock")
    table.move(ana, "take", source="deck")
    assert not table.state.players[0].away


def test_bots_wait_for_a_lone_child_however_long(school_class, ana):
    table = Playing(assign(school_class, table_size=4), ana)
    table.wait(3600)
    assert not table.round.moves.exists()


def test_nothing_a_bot_does_for_an_away_child_is_their_work(school_class, ana, ben):
    table = Playing(assign(school_class), ana, ben)
    referee.direct(table.round.pk, "away", table.now, seat=0)
    table.play_round()
    assert not ana.attempts.exists()
    assert ben.attempts.exists()
    assert Score.objects.get(seat__students=ana).points_missed is None


def test_only_own_first_tries_in_live_rounds_count(school_class, ana, ben):
    table = Playing(assign(school_class, level=3), ana, ben)
    table.play_round()
    first_tries = Attempt.objects.filter(first_try=True)
    assert 0 < first_tries.count() < Attempt.objects.count()
    assert set(attempts.counted()) == set(first_tries)

    ana.attempts.update(in_team=True)
    assert set(attempts.counted()) == set(first_tries.filter(student=ben))
    Round.objects.update(voided_at=table.now)
    assert not attempts.counted().exists()
