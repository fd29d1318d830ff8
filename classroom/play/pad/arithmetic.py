"""Entering a round of ArithmeTic. Each action raises `Refused`, and then stores nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Sum

from classroom.assignments.models import Assignment
from classroom.people.models import User
from classroom.play import seating
from classroom.play.models import PadEntry
from classroom.play.pad import entries
from games import catalog, codec
from games.arithmetic import desk
from games.arithmetic.hands import Card, LayDown
from games.arithmetic.state import State
from games.engine import Move, Refused

GAME = "arithmetic"


@dataclass(frozen=True)
class Laid:
    """A lay-down as it was entered, which the rules have yet to check."""

    hand: Sequence[Card]
    group: Sequence[Card]
    call: str


def state_of(entry: PadEntry) -> State:
    state: State = catalog.find(GAME, entry.rules_version).load(entry.state)
    return state


def is_begun(entry: PadEntry) -> bool:
    """Whether an answer has been given, after which the cards can't change."""
    return bool(state_of(entry).players[desk.SEAT].answers)


def total_of(assignment: Assignment, student: User, without: PadEntry | None = None) -> int | None:
    """The true running total, or None before the first round."""
    rounds = entries.apart_from(entries.standing(assignment, student), without)
    total: int | None = rounds.aggregate(total=Sum("points"))["total"]
    return total


def check_hand(
    assignment: Assignment, student: User, hand: Sequence[Card], replacing: PadEntry | None = None
) -> None:
    """No two deals are alike, so a hand that comes again is a second go at the same sums."""
    desk.check_hand(hand)
    others = entries.apart_from(entries.standing(assignment, student), replacing)
    for text in others.exclude(lay_down="").values_list("lay_down", flat=True):
        earlier = LayDown.parse(text)
        if {*earlier.group, *earlier.against} == set(hand):
            raise Refused("same_hand")


@transaction.atomic
def lay_down(assignment_id: int, student: User, laid: Laid, now: datetime) -> PadEntry:
    """Begin a round, or put right the cards of one that has no answers yet."""
    assignment = entries.lock_for_child(assignment_id, now)
    entry = entries.unfinished(assignment, student)
    if entry and is_begun(entry):
        raise Refused("already_begun")
    check_hand(assignment, student, laid.hand, replacing=entry)
    carried = total_of(assignment, student, without=entry)
    entry = entry or entries.blank(assignment, student, now)
    _store(entry, _start(entry, laid, carried), now)
    return entry


@transaction.atomic
def play(
    assignment_id: int, student: User, entry_id: int, seen: str, move: Move, now: datetime
) -> None:
    """An answer, a correction or "show me". `seen` is the lay-down that the child's page had."""
    assignment = entries.lock_for_child(assignment_id, now)
    entry = entries.standing(assignment, student).filter(pk=entry_id).first()
    if entry is None or entry.lay_down != seen:
        raise Refused("not_asked")
    state, facts = catalog.find(GAME, entry.rules_version).rules.apply(state_of(entry), move)
    _store(entry, state, now)
    entries.store_attempts(entry, facts, now)


@transaction.atomic
def type_up(
    assignment_id: int,
    student: User,
    teacher: User,
    *,
    laid: Laid,
    carried: int | None,
    written: Mapping[str, int],
    form_key: UUID,
    now: datetime,
) -> None:
    """A whole round from paper, once for each `form_key`."""
    assignment = seating.lock(assignment_id)
    if entries.was_typed_up(form_key):
        return
    check_hand(assignment, student, laid.hand)
    entry = entries.typed_up(assignment, student, teacher, form_key, now)
    state, facts = desk.mark_paper(_start(entry, laid, carried), written)
    _store(entry, state, now)
    entries.store_attempts(entry, facts, now)


def _start(entry: PadEntry, laid: Laid, carried: int | None) -> State:
    options = catalog.find(GAME, entry.rules_version).options(entry.options)
    return desk.lay_down(options, laid.hand, laid.group, laid.call, carried)


def _store(entry: PadEntry, state: State, now: datetime) -> None:
    laid = state.players[desk.SEAT].laid
    assert laid is not None
    entry.state, entry.lay_down = codec.to_json(state), str(laid)
    entry.points = laid.score(state.options.level)
    entry.finished_at = now if state.over else None
    entry.save(update_fields=["state", "lay_down", "points", "finished_at"] if entry.pk else None)
