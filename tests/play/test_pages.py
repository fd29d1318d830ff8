import re

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.play import flow
from classroom.play.models import Arrival, Round
from tests import factories
from tests.play.tables import Playing, assign


def url(name, assignment):
    return reverse(f"play:{name}", args=[assignment.pk])


def test_home_offers_only_the_childs_open_sessions(client, school, school_class, ana):
    mine, ended = assign(school_class), assign(school_class)
    assign(factories.make_class(school, name="Foxes"))
    flow.end_session(ended.pk, timezone.now())
    client.force_login(ana)
    offered = re.findall(r'formaction="([^"]+)"', client.get(reverse("play:home")).text)
    assert offered == [url("begin", mine)]


def test_a_poll_is_answered_only_when_something_has_changed(client, school_class, ana):
    client.force_login(ana)
    poll = re.search(r'hx-get="([^"]+)"', client.get(reverse("play:home")).text)[1]
    assert client.get(poll).status_code == 204
    assign(school_class, "snap")
    changed = client.get(poll).text
    assert "Snap It Up" in changed
    assert "<html" not in changed


def test_pressing_play_seats_the_child_once(client, school_class, ana, ben):
    assignment = assign(school_class)
    client.force_login(ana)
    assert client.get(url("table", assignment)).url == reverse("play:home")
    for _ in range(2):
        assert "Waiting for friends" in client.post(url("arrive", assignment), follow=True).text
    assert Arrival.objects.count() == 1


def test_another_classs_child_gets_a_404(client, school, school_class):
    assignment = assign(school_class)
    client.force_login(factories.make_student(factories.make_class(school, name="Foxes"), "Fay"))
    assert client.post(url("arrive", assignment)).status_code == 404
    assert client.get(url("table", assignment)).status_code == 404


@pytest.mark.parametrize("who", ["colleague", "outsider", "ana"])
def test_only_the_classs_staff_run_a_session(client, request, school_class, who):
    assignment = assign(school_class)
    client.force_login(request.getfixturevalue(who))
    assert client.get(url("session", assignment)).status_code == 404
    assert client.post(url("start", assignment)).status_code == 404
    assert client.post(url("end", assignment)).status_code == 404


def test_the_teacher_sees_who_is_in_starts_the_table_and_ends_it(
    client, teacher, school_class, ana, ben
):
    assignment = assign(school_class, rounds=3)
    client.force_login(ana)
    client.post(url("arrive", assignment))
    client.force_login(teacher)
    tables, missing = client.get(url("session", assignment)).text.split("Not here yet (1)")
    assert ("Ana R." in tables, "Ben O." in tables, "Ben O." in missing) == (True, False, True)

    assert "Round 1 of 3" in client.post(url("start", assignment), follow=True).text
    assert "No table was waiting" in client.post(url("start", assignment), follow=True).text
    assert client.post(url("end", assignment)).url == reverse(
        "reports:session", args=[assignment.pk]
    )
    assert Round.objects.get().ended_at is not None


def test_the_live_page_makes_no_more_queries_for_more_tables(
    client, teacher, school_class, django_assert_num_queries, django_assert_max_num_queries
):
    children = [factories.make_student(school_class, f"Child{n} Test") for n in range(12)]
    small, large = assign(school_class), assign(school_class)
    Playing(small, *children[:2])
    Playing(large, *children)
    client.force_login(teacher)
    with django_assert_max_num_queries(25) as few:
        client.get(url("session", small))
    with django_assert_num_queries(len(few)):
        client.get(url("session", large))
