import re

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.models import Assignment, PlayAs
from classroom.people.company import add_friend
from classroom.play import flow, practice, seating
from classroom.play.models import Arrival, Attempt, Round, Source
from classroom.play.progress import Progress, progress_of
from tests import factories
from tests.play.tables import Playing, assign


def sign_in(client, student, *friends):
    client.force_login(student)
    session = client.session
    for friend in friends:
        add_friend(session, friend)
    session.save()


def home(client):
    return client.get(reverse("play:home")).text


def big_button(page):
    return re.search(r'class="button button-go" (?:formaction|href)="([^"]+)"', page)[1]


def begin_url(assignment):
    return reverse("play:begin", args=[assignment.pk])


def shown_progress(page):
    found = re.findall(r'data-progress="(\w+)".*?<b>(\d+)</b>', page, re.DOTALL)
    return {name: int(count) for name, count in found}


def answered(playing, student, *answers):
    """Each answer is (correct, first try)."""
    seat = playing.round.seats.get(students=student)
    for correct, first_try in answers:
        Attempt.objects.create(
            student=student,
            school_class=playing.assignment.school_class,
            seat=seat,
            step="group",
            sum="2 + 3",
            said=5 if correct else 6,
            correct=correct,
            first_try=first_try,
            took_ms=1000,
            made_at=timezone.now(),
        )
    return playing


def end(playing):
    flow.end_session(playing.assignment.pk, timezone.now())


RIGHT, WRONG, FIXED = (True, True), (False, True), (True, False)


def test_the_big_button_is_the_game_begun_or_else_the_newest(client, school_class, ana):
    older, newer = assign(school_class), assign(school_class, "snap")
    sign_in(client, ana)
    assert big_button(home(client)) == begin_url(newer)
    seating.arrive([ana], older.pk, timezone.now())
    page = home(client)
    assert big_button(page) == begin_url(older)
    assert (page.count("offer is-other"), begin_url(newer) in page) == (1, True)


def test_a_finished_game_gives_up_the_big_button(client, school_class, ana):
    playing = Playing(assign(school_class), ana)
    playing.play_round()
    playing.wait(1)
    sign_in(client, ana)
    page = home(client)
    assert big_button(page) == reverse("play:practice")
    assert reverse("play:table", args=[playing.assignment.pk]) in page


def test_a_child_alone_is_led_to_a_partner_but_may_play(client, school_class, ana, ben):
    assignment = assign(school_class)
    Assignment.objects.update(play_as=PlayAs.PARTNERS)
    sign_in(client, ana)
    page = home(client)
    assert big_button(page) == reverse("people:add_friend")
    assert f'formaction="{begin_url(assignment)}" data-alone' in page
    sign_in(client, ana, ben)
    assert big_button(home(client)) == begin_url(assignment)


def test_progress_counts_a_childs_own_finished_rounds(client, school_class, ana, ben):
    end(answered(Playing(assign(school_class), ana), ana, RIGHT, RIGHT))
    shared = answered(Playing(assign(school_class), ana, ben), ana, RIGHT, WRONG, FIXED)
    end(answered(shared, ben, RIGHT))
    sign_in(client, ana)
    assert shown_progress(home(client)) == {"stars": 1, "right": 3, "fixed": 1, "games": 2}
    sign_in(client, ben)
    assert shown_progress(home(client)) == {"stars": 1, "right": 1, "games": 1}


def test_progress_never_marks_a_round_in_play_or_counts_a_voided_one(school_class, ana):
    playing = answered(Playing(assign(school_class), ana), ana, RIGHT)
    assert progress_of([ana]) == Progress(games=0)
    end(playing)
    assert progress_of([ana]) == Progress(games=1, stars=1, right=1)
    Round.objects.update(voided_at=timezone.now())
    assert progress_of([ana]) == Progress(games=1)


def test_friends_at_one_device_see_only_their_games_together(client, school_class, ana, ben):
    end(answered(Playing(assign(school_class), ana), ana, RIGHT, WRONG, FIXED))
    end(answered(Playing(assign(school_class), ana, ben), ben, RIGHT))
    sign_in(client, ana, ben)
    page = home(client)
    assert shown_progress(page) == {"games": 1}
    for child in (ana, ben):
        assert reverse("people:remove_friend", args=[child.pk]) in page


def test_a_name_with_markup_stays_text(client, school_class, ana):
    odd = factories.make_student(school_class, "<i>Zed</i> Test")
    for company in ([odd], [ana, odd]):
        sign_in(client, *company)
        page = home(client)
        assert ("&lt;i&gt;Zed" in page, "<i>Zed" in page) == (True, False)


def practise(client, name):
    """Past the tutorial's offer, to the table."""
    client.post(reverse("play:start_practice", args=[name]))
    assignment = Assignment.objects.latest("pk")
    client.post(reverse("play:arrive", args=[assignment.pk]))
    return assignment


@pytest.mark.parametrize("name", practice.CHOICES)
def test_practice_starts_at_once_against_a_bot(client, ana, ben, name):
    sign_in(client, ana)
    assignment = practise(client, name)
    dealt = Round.objects.get()
    assert assignment.practice_for == ana
    assert list(dealt.seats.order_by("number").values_list("bot", flat=True)) == ["", "gentle"]
    assert practice.CHOICES[name].options.items() <= dealt.options.items()


def test_practice_is_resumed_or_ended_and_never_piles_up(client, ana):
    sign_in(client, ana)
    first = practise(client, "level-1")
    assert "Keep playing" in client.get(reverse("play:practice")).text
    again = client.post(reverse("play:start_practice", args=["level-1"]))
    assert again.url == reverse("play:table", args=[first.pk])
    second = practise(client, "tens")
    assert list(Assignment.objects.filter(ended_at=None)) == [second]
    assert Assignment.objects.count() == 2


def test_a_finished_practice_is_followed_by_a_new_one(ana):
    choice, now = practice.CHOICES["level-1"], timezone.now()
    playing = Playing(practice.open_practice([ana], choice, now), ana)
    for _ in range(practice.ROUNDS):
        playing.play_round()
        playing.go_on()
    assert set(Attempt.objects.values_list("source", flat=True)) == {Source.PRACTICE}
    assert practice.open_practice([ana], choice, now) != playing.assignment


def test_friends_practise_in_the_class_that_they_share(client, school, ana, ben):
    factories.enrol(ana, factories.make_class(school, name="Chess club"))
    sign_in(client, ana, ben)
    assert practise(client, "within-10").school_class.name == "Owls"
    assert set(Arrival.objects.values_list("student", "seat_number")) == {(ana.pk, 0), (ben.pk, 0)}


def test_nobody_else_sees_a_childs_practice(client, teacher, school_class, ana, ben):
    sign_in(client, ana)
    assignment = practise(client, "level-1")
    sign_in(client, ben)
    assert begin_url(assignment) not in home(client)
    assert client.post(begin_url(assignment)).status_code == 404
    client.force_login(teacher)
    listed = client.get(reverse("assignments:list", args=[school_class.pk])).text
    assert reverse("hosting:board", args=[assignment.pk]) not in listed


def test_an_unknown_choice_or_a_child_with_no_class_opens_nothing(client, ana):
    sign_in(client, ana)
    assert client.post(reverse("play:start_practice", args=["level-9"])).status_code == 404
    ana.enrolments.all().delete()
    assert client.post(reverse("play:start_practice", args=["tens"])).url == reverse("play:home")
    assert not Assignment.objects.exists()
