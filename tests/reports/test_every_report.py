"""What holds for all three reports."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.assignments.actions import create_assignment
from classroom.operations.demo import lesson
from classroom.operations.demo.child import SimulatedChild
from classroom.people import idle
from classroom.play import amendments
from tests import factories
from tests.reports.lessons import MORNING, Lesson, attempts, extra_sums, pad_round


def addresses(session):
    return [
        reverse("reports:session", args=[session.pk]),
        reverse("reports:class", args=[session.school_class_id]),
        reverse("reports:overview"),
    ]


@pytest.mark.parametrize(
    ("who", "statuses"),
    [
        ("teacher", [200, 200, 404]),
        ("administrator", [200, 200, 200]),
        ("colleague", [404, 404, 404]),
        ("outsider", [404, 404, 200]),
        ("ana", [404, 404, 404]),
        (None, [302, 302, 302]),
    ],
)
def test_who_may_open_each_report(request, client, school_class, ana, who, statuses):
    session = Lesson(school_class, "snap", [ana]).session
    if who:
        client.force_login(request.getfixturevalue(who))
        signed_in = client.session
        idle.note_activity(signed_in)
        signed_in.save()

    assert [client.get(address).status_code for address in addresses(session)] == statuses


def test_names_stay_text(client, administrator, school):
    teacher = factories.make_staff(school, '"><b>Tess</b> Cole')
    school_class = factories.make_class(school, teacher, name='"><b>Owls</b>')
    child = factories.make_student(school_class, '"><b>Ana</b> Ruiz')
    attempts(child, school_class, right=1)
    client.force_login(administrator)

    for address in addresses(Lesson(school_class, "snap", [child]).session):
        page = client.get(address).text
        assert "&quot;&gt;&lt;b&gt;" in page
        assert "<b>" not in page


@pytest.mark.parametrize(
    ("game", "play_as"),
    [("arithmetic", "alone"), ("snap", "alone"), ("arithmetic", "teams"), ("snap", "partners")],
)
def test_query_counts_do_not_grow_with_the_class(
    client, administrator, school, teacher, game, play_as
):
    client.force_login(administrator)

    def queries(size, rounds):
        school_class = factories.make_class(school, teacher)
        children = [factories.make_student(school_class, f"Child {n}") for n in range(size)]
        session = create_assignment(
            school_class,
            teacher,
            game=game,
            options={},
            rounds=rounds,
            play_as=play_as,
            now=MORNING,
        )
        players = dict.fromkeys(children, SimulatedChild(slip_percent=30, time_percent=30))
        lesson.play(session, players, bell=MORNING + timedelta(hours=2))
        attempts(children[0], school_class, right=1, wrong=[1])
        late = MORNING + timedelta(hours=3)
        for child in children:
            extra_sums(session, child, right=1)
            entry = pad_round(session, child, right=1, typed_up=True, entered_by=teacher)
            amendments.void(session.pk, entry, teacher, late)
        for child in children[::2]:
            really = factories.make_student(school_class, "Really There")
            amendments.move(session.pk, child, really, teacher, late, seen=0)
        counts = []
        for address in addresses(session):
            with CaptureQueriesContext(connection) as captured:
                assert client.get(address).status_code == 200
            counts.append(len(captured))
        return counts

    assert queries(size=2, rounds=1) == queries(size=13, rounds=2)
