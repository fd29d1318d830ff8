
import pytest
from django.urls import reverse

from classroom.play.models import Round
from tests import factories
from tests.play.tables import Playing, assign


def url(name, assignment):
    return reverse(f"hosting:{name}", args=[assignment.pk])


@pytest.mark.parametrize("who", ["colleague", "outsider", "ana"])
def test_only_the_classs_staff_run_a_session(client, request, school_class, who):
    assignment = assign(school_class)
    client.force_login(request.getfixturevalue(who))
    assert client.get(url("board", assignment)).status_code == 404
    assert client.post(url("start_waiting", assignment)).status_code == 404
    assert client.post(url("end", assignment)).status_code == 404


def test_the_teacher_sees_who_is_in_starts_the_table_and_ends_it(
    client, teacher, school_class, ana, ben
):
    assignment = assign(school_class, rounds=3)
    client.force_login(ana)
    client.post(reverse("play:arrive", args=[assignment.pk]))
    client.force_login(teacher)
    tables, missing = client.get(url("board", assignment)).text.split("Not here yet (1)")
    assert ("Ana R." in tables, "Ben O." in tables, "Ben O." in missing) == (True, False, True)

    assert "Round 1 of 3" in client.post(url("start_waiting", assignment), follow=True).text
    assert "No table was waiting" in client.post(url("start_waiting", assignment), follow=True).text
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
        client.get(url("board", small))
    with django_assert_num_queries(len(few)):
        client.get(url("board", large))
