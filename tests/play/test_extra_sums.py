import re
from datetime import timedelta

import pytest
from django.utils import timezone

from classroom.assignments.models import Assignee
from classroom.people import company
from classroom.play import attempts, controls, flow, seating
from classroom.play.models import Attempt, ExtraSum
from classroom.play.sums import sheet
from games.engine import Move
from games.extra_sums import Kind
from games.sums import Sum
from tests import factories
from tests.play.tables import assign
from tests.play.tabletop import Tab


class Sheet(Tab):
    def __init__(self, client, assignment):
        self.assignment = assignment
        super().__init__(client, "sums", assignment)

    @property
    def puzzle(self):
        return sheet.puzzle_of(ExtraSum.objects.get(pk=self.round_id), self.assignment)

    def typing(self, number):
        kind = re.search(r'<form[^>]*data-move="(\w+)"', self["mine"])[1]
        return self.message(kind, {"question": "extra", "said": number})

    def answer(self, *, out_by=0):
        return self.post(self.typing(self.puzzle.answer + out_by))

    def do_one(self):
        assert self.answer() == ""
        assert self.send("next_sum") == ""

    def go_to(self, kind):
        while self.puzzle.kind is not kind:
            self.do_one()


def wait_in_lobby(client, school_class, first, *friends, game="arithmetic", **options):
    assignment = assign(school_class, game, grouping="random", **options)
    seating.arrive([first, *friends], assignment.pk, timezone.now())
    client.force_login(first)
    session = client.session
    for friend in friends:
        company.add_friend(session, friend)
    session.save()
    return Sheet(client, assignment)


@pytest.fixture
def tab(client, school_class, ana):
    return wait_in_lobby(client, school_class, ana)


def tries():
    return list(Attempt.objects.order_by("pk").values_list("first_try", "correct"))


def test_a_right_answer_is_the_childs_own_first_try(tab, ana, school_class):
    asked = tab.puzzle.sum

    assert tab.answer() == ""

    attempt = attempts.counted().get()
    assert (attempt.student, attempt.school_class) == (ana, school_class)
    assert (attempt.assignment, attempt.seat) == (tab.assignment, None)
    assert (attempt.step, attempt.source) == ("extra", "class")
    assert (Sum.parse(attempt.sum), attempt.said, attempt.correct) == (asked, asked.value, True)
    assert tab.words("prompt") == "That’s right!"


def test_a_mistake_has_one_correction_and_then_the_worked_answer(tab):
    tab.answer(out_by=1)
    assert "Have another go." in tab["prompt"]
    assert "worked-answer" not in tab["mine"]

    tab.answer(out_by=2)

    assert "worked-answer" in tab["mine"]
    assert "keypad" not in tab["mine"]
    assert tab.send("correct", {"question": "extra", "said": tab.puzzle.answer}) == "not_asked"
    assert tries() == [(True, False), (False, False)]


def test_a_right_correction_leaves_the_first_try_wrong(tab):
    tab.answer(out_by=1)
    tab.answer()

    assert tab.words("prompt") == "That’s right!"
    assert tries() == [(True, False), (False, True)]


def test_the_worked_answer_can_be_asked_for_only_after_a_try(tab):
    assert tab.send("close") == "not_asked"
    tab.answer(out_by=1)

    assert tab.send("close") == ""

    assert "worked-answer" in tab["mine"]
    assert tries() == [(True, False)]


def test_nothing_skips_a_sum(tab):
    for _ in range(2):
        shown = tab["mine"]
        tab.reload()
        assert tab.send("next_sum") == "not_asked"
        assert tab["mine"] == shown
        tab.answer(out_by=1)

    assert ExtraSum.objects.count() == 1


def test_a_resend_or_a_double_tap_counts_once(tab):
    first, second = tab.typing(tab.puzzle.answer + 1), tab.typing(tab.puzzle.answer + 1)

    assert [tab.post(first), tab.post(first), tab.post(second)] == ["", "repeated", "not_asked"]
    assert tries() == [(True, False)]

    tab.answer()
    first, second = tab.message("next_sum"), tab.message("next_sum")
    assert [tab.post(first), tab.post(first), tab.post(second)] == ["", "repeated", "not_asked"]
    assert ExtraSum.objects.count() == 2


def test_a_second_tab_gets_no_second_first_try_and_catches_up(client, tab):
    other = Sheet(client, tab.assignment)
    tab.answer(out_by=1)

    assert other.answer() == "not_asked"

    assert other["mine"] == tab["mine"]
    assert tries() == [(True, False)]


@pytest.mark.parametrize(
    ("said", "reason"),
    [(55555, "absurd"), (-(10**40), "absurd")]
    + [(said, "malformed") for said in ("", "7", None, 1.5, True)],
)
def test_what_is_no_answer_is_asked_for_again(tab, said, reason):
    shown = tab["mine"]

    assert tab.post(tab.typing(said)) == reason

    assert tab["mine"] == shown
    assert tries() == []


def test_a_pause_refuses_answers_and_leaves_the_sum_as_it_was(tab):
    shown = tab["mine"]
    controls.pause(tab.assignment.pk, timezone.now())
    assert tab.answer() == "on_hold"
    assert (tab["mine"], tries()) == (shown, [])

    controls.resume(tab.assignment.pk, timezone.now())

    assert tab.answer() == ""


def test_an_ended_session_takes_no_answers(tab):
    flow.end_session(tab.assignment.pk, timezone.now())

    assert tab.answer() == "not_asked"
    assert tries() == []


def test_an_answer_on_its_way_as_the_game_starts_is_kept(tab, ana):
    seating.open_tables(tab.assignment, {1: [[ana.pk]]}, timezone.now())

    assert tab.answer() == ""
    assert tries() == [(True, True)]


def test_a_child_cannot_answer_anothers_sum(client, tab, ben):
    seating.arrive([ben], tab.assignment.pk, timezone.now())
    client.force_login(ben)

    assert tab.answer() == "not_asked"
    assert tab.send("next_sum", round_id=2**63 - 1) == "not_asked"
    assert tries() == []


@pytest.mark.parametrize(
    "options", [{"level": 2}, {"game": "snap"}, {"game": "snap", "deck": "tens"}], ids=str
)
def test_the_page_has_the_question_and_not_its_answer(client, school_class, ana, options):
    tab = wait_in_lobby(client, school_class, ana, **options)
    for _ in range(4):
        puzzle = tab.puzzle
        given = {term.number for term in puzzle.sum.terms if not term.wild}
        given |= {card.term.number for card in puzzle.cards if not card.term.wild}
        given |= {puzzle.sum.value} if puzzle.kind is Kind.MISSING else set()
        given |= {2} if puzzle.kind is Kind.DOUBLE else set()
        question = tab["mine"].partition('<div class="keypad"')[0]
        written = re.sub(r'<(?:[^>]*aria-label="([^"]*)")?[^>]*>', r" \1 ", question)

        assert set(map(int, re.findall(r"\d+", written))) == given
        tab.do_one()


def test_a_wrong_wild_is_recorded_as_the_childs_sum_for_the_target(client, school_class, ana):
    tab = wait_in_lobby(client, school_class, ana, game="snap")
    tab.go_to(Kind.MISSING)
    puzzle = tab.puzzle

    tab.answer(out_by=1)
    tab.send("close")

    attempt = Attempt.objects.get(correct=False)
    assert f"[{puzzle.answer + 1}]" in attempt.sum
    assert attempt.said == puzzle.sum.value
    assert f"The missing number is {puzzle.answer}." in tab["mine"]


@pytest.mark.parametrize("no_negatives", [True, False])
def test_the_minus_key_goes_by_the_option_and_not_the_answer(
    client, school_class, ana, no_negatives
):
    tab = wait_in_lobby(client, school_class, ana, no_negatives=no_negatives)
    tab.go_to(Kind.ADD)

    assert ('data-key="-"' in tab["mine"]) is not no_negatives


def test_children_at_one_device_take_turns_at_their_own_unnamed_levels(
    client, school_class, ana, ben
):
    tab = wait_in_lobby(
        client, school_class, ana, ben, own_options={ben: {"level": 3}}, play_as="teams"
    )
    for name, has_key in [("Ana R.", False), ("Ben O.", True)] * 2:
        tab.reload()
        assert f"{name}’s sum" in tab["prompt"]
        assert bool(tab["key"]) == has_key
        assert "level" not in tab.page.lower()
        tab.answer(out_by=1)
        assert f"{name}’s sum" in tab["prompt"]
        tab.do_one()

    first_tries = attempts.counted().order_by("pk")
    assert [attempt.student for attempt in first_tries] == [ana, ben, ana, ben]


def test_a_friend_whom_the_session_is_not_for_gets_no_turn(client, school, school_class, ana):
    visitor = factories.make_student(factories.make_class(school, name="Wrens"), "Zed Park")
    tab = wait_in_lobby(client, school_class, ana, visitor)
    tab.do_one()
    tab.do_one()

    assert [attempt.student for attempt in Attempt.objects.all()] == [ana, ana]


def test_a_change_of_level_waits_for_the_next_sum(tab, ana):
    shown = tab["mine"]
    Assignee.objects.create(assignment=tab.assignment, student=ana, options={"level": 3})
    tab.reload()
    assert tab["mine"] == shown

    tab.do_one()

    assert "value-key" in tab["key"]


def test_homeworks_extra_sums_are_from_home(client, school_class, ana):
    assignment = assign(school_class, way="own")
    flow.finish(seating.arrive([ana], assignment.pk, timezone.now()), timezone.now())
    client.force_login(ana)

    Sheet(client, assignment).answer()

    assert Attempt.objects.get().source == "home"


def test_the_time_taken_leaves_out_a_pause_and_an_absence(school_class, ana):
    assignment, now = assign(school_class, grouping="random"), timezone.now()
    dealt = sheet.current([ana], assignment, now)

    def watch(seconds, polls_every=2):
        nonlocal now
        for _ in range(seconds // polls_every):
            now += timedelta(seconds=polls_every)
            sheet.note_showing(ExtraSum.objects.get(), assignment, now)

    def answer(kind):
        said = sheet.puzzle_of(dealt, assignment).answer + 1
        move = Move(kind, data={"question": "extra", "said": said})
        sheet.play([ana], assignment, dealt.pk, move, now)

    watch(48)
    watch(600, polls_every=600)
    watch(2)
    assignment.paused_at = now
    watch(60)
    assignment.paused_at = None
    watch(8)
    answer("answer")
    watch(4)
    answer("correct")

    assert [attempt.took_ms for attempt in Attempt.objects.order_by("pk")] == [58_000, 4_000]
