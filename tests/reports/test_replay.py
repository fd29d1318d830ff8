from datetime import timedelta

import pytest
from django.urls import reverse

from classroom.play import amendments, controls, flow, presence, referee
from classroom.play.models import Attempt
from classroom.reports.attendance import names_in
from classroom.reports.replay.steps import replay_of
from tests import factories
from tests.play.tables import Playing, assign


def moves(page):
    return [text.partition(" ")[2] for text in page.texts("data-move")]


def hands(page):
    return [seat.values("data-card") for seat in page.all("data-seat")]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("arithmetic", {"level": 1, "no_negatives": True}),
        ("arithmetic", {"level": 2, "every_step": False}),
        ("arithmetic", {"level": 3}),
        ("snap", {}),
        ("snap", {"simplified": True, "deck": "tens", "check_at_once": True}),
    ],
)
def test_a_replay_ends_where_the_round_did_with_every_answer_marked(
    report, school_class, ana, ben, game, options
):
    playing = Playing(assign(school_class, game, table_size=3, **options), ana, ben)
    dealt = playing.state
    playing.play_round()
    round_ = playing.round

    steps = replay_of(round_, names_in(playing.assignment)).steps
    first, last = report("replay", round_), report("replay", round_, step=round_.move_count)

    assert (steps[0].state, steps[-1].state) == (dealt, playing.state)
    stored = Attempt.objects.order_by("pk")
    assert [
        (step.who, str(step.answer.sum), step.answer.said, step.answer.correct)
        for step in steps
        if step.answer and step.by == "child"
    ] == [(one.student.full_name, one.sum, one.said, one.correct) for one in stored]
    assert stored.exists()
    assert len(last.all("data-mistake")) == stored.filter(correct=False).count()
    assert len(moves(last)) == round_.move_count + 1
    assert first.values("data-seat") == ["Ana Ruiz", "Ben Okafor", "Gizmo (bot)"]
    assert [len(hand) for hand in hands(first)] == [len(player.hand) for player in dealt.players]
    assert first.all("data-score") == []
    scores = round_.seats.order_by("number").values_list("score__points", flat=True)
    assert last.values("data-score") == [str(points) for points in scores]
    assert last.one("data-outcomes").text.endswith("The round is over.")


def test_each_move_says_who_made_it(report, school_class, ana, ben):
    playing = Playing(assign(school_class, table_size=3, turn_seconds=30), ana, ben)
    face_up = playing.view(ana).face_up
    playing.move(ana, "take", source="face_up")
    playing.wait(30)
    referee.direct(playing.round.pk, "away", playing.now, seat=1)
    while playing.state.turn:
        playing.wait(1)
    referee.direct(playing.round.pk, "move_on", playing.now)
    flow.end_session(playing.assignment.pk, playing.now)

    page = report("replay", playing.round, step=1)

    said = moves(page)
    card = f"{face_up.number}, {face_up.colour} {face_up.shape}"
    assert said[:4] == [
        "The cards are dealt",
        f"Ana Ruiz · Took up: {card}",
        "The clock · Time ran out for Ana Ruiz",
        "The teacher, or automatic · Marked Ben Okafor away",
    ]
    assert said[4].startswith("A bot, for Ben Okafor · ")
    assert said[-3].startswith("Gizmo (bot) · ")
    assert said[-2:] == [
        "The teacher · Moved the table on without waiting for Ana Ruiz",
        "The teacher, or automatic · Ended the round early",
    ]
    assert hands(page)[0][-1] == str(face_up)
    assert page.texts("data-move")[2].startswith("0:30")


def test_a_pause_is_not_on_the_clock(report, school_class, ana, ben):
    playing = Playing(assign(school_class), ana, ben)
    playing.wait(5)
    controls.pause(playing.assignment.pk, playing.now)
    playing.now += timedelta(minutes=10)
    controls.resume(playing.assignment.pk, playing.now)
    playing.wait(2)
    playing.move(ana, "knock")
    controls.pause(playing.assignment.pk, playing.now)
    flow.end_session(playing.assignment.pk, playing.now)

    page = report("replay", playing.round, step=1)

    assert page.one("id", "move").text == (
        "Move 1 of 2, at 0:07 Ana Ruiz · Knocked The last lap begins."
    )


def claim_wrongly(playing, child, view):
    cards = [card for card in view.hand if card.value is not None][:2]
    minus = cards[0].value + cards[1].value == view.target.value
    terms = [{"card": cards[0].id, "minus": False}, {"card": cards[1].id, "minus": minus}]
    playing.move(child, "claim", terms=terms, target=view.target.id)


def test_the_buttons_go_to_neighbours_ends_and_mistakes(report, school_class, ana, ben):
    playing = Playing(assign(school_class, "snap"), ana, ben)
    for child in (ana, ben):
        view = playing.view(child)
        playing.move(child, "discard", card=view.hand[0].id, target=view.target.id)
        claim_wrongly(playing, child, playing.view(child))
    flow.end_session(playing.assignment.pk, playing.now)

    def goes(step):
        links = report("replay", playing.round, step=step).all("aria-keyshortcuts")
        return [
            None if "aria-disabled" in link.attributes else int(link.attributes["href"][6:])
            for link in links
        ]

    assert goes(3) == [0, 2, 4, 5, 2, 4]
    assert goes(0) == goes(-4) == goes("x") == goes("9" * 5000) == [None, None, 1, 5, None, 2]
    assert goes(5) == goes(10**30) == [0, 4, None, None, 4, None]


def test_an_answer_is_the_partners_who_gave_it_and_follows_a_move(
    report, school_class, teacher, ana, ben, cleo
):
    playing = Playing(assign(school_class, "snap", play_as="partners"), [ana, ben])
    claim_wrongly(playing, ana, playing.view([ana, ben]))
    presence.leave([ana], "", playing.now)
    claim_wrongly(playing, ben, playing.view([ana, ben]))
    flow.end_session(playing.assignment.pk, playing.now)
    later = playing.now + timedelta(minutes=1)
    amendments.move(playing.assignment.pk, ana, cleo, teacher, later, seen=0)
    amendments.void(playing.assignment.pk, playing.round, teacher, later)

    page = report("replay", playing.round)

    assert [text.split(" · ")[0] for text in moves(page)[1:3]] == ["Cleo Park", "Ben Okafor"]
    assert page.all("data-voided")


def test_a_round_in_play_shows_no_cards_and_is_not_linked(client, report, school_class, ana, ben):
    playing = Playing(assign(school_class), ana, ben)
    link = reverse("reports:replay", args=[playing.round.pk])

    page = report("replay", playing.round, step=0)

    assert page.all("data-in-play")
    assert page.all("data-card") == page.all("data-move") == []
    assert link not in report("session", playing.assignment).values("href")
    flow.end_session(playing.assignment.pk, playing.now)
    assert report("session", playing.assignment).values("href").count(link) == 3


def test_names_stay_text(client, teacher, school_class, ben):
    odd = factories.make_student(school_class, '"><b>Ana</b> Ruiz')
    playing = Playing(assign(school_class), odd, ben)
    referee.direct(playing.round.pk, "move_on", playing.now)
    referee.direct(playing.round.pk, "away", playing.now, seat=0)
    flow.end_session(playing.assignment.pk, playing.now)
    client.force_login(teacher)

    for name in ("replay", "void_round", "move_round"):
        page = client.get(reverse(f"reports:{name}", args=[playing.round.pk]), {"step": 1}).text
        assert "&quot;&gt;&lt;b&gt;" in page
        assert "<b>" not in page
