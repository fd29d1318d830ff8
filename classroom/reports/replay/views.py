from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from classroom.assignments.describe import options_label
from classroom.people.access import SignedInRequest, staff_required
from classroom.reports.access import get_round
from classroom.reports.attendance import names_in
from classroom.reports.replay.steps import Replay, replay_of


@require_safe
@staff_required
def replay(request: SignedInRequest, round_id: int) -> HttpResponse:
    round_ = get_round(request.user, round_id, or_archived=True)
    assignment = round_.table.assignment
    context = {
        "assignment": assignment,
        "round": round_,
        "rounds": round_.table.rounds.order_by("number").only("number", "table"),
        "level": options_label(round_.game, round_.options),
    }
    # A teacher's screen is often on the wall, so a round in play shows no cards at all.
    if round_.ended_at:
        context |= _at_step(replay_of(round_, names_in(assignment)), request.GET.get("step", ""))
    with timezone.override(assignment.school_class.school.zone):
        return render(request, "reports/replay/page.html", context)


def _at_step(played: Replay, asked: str) -> dict[str, object]:
    last = len(played.steps) - 1
    try:
        number = min(max(int(asked), 0), last)
    except ValueError:
        number = 0
    step, mistakes = played.steps[number], [one.number for one in played.mistakes]
    return {
        "replay": played,
        "step": step,
        "table": played.table_at(step),
        "last": last,
        "previous": max(number - 1, 0),
        "next": min(number + 1, last),
        "previous_mistake": max((one for one in mistakes if one < number), default=number),
        "next_mistake": min((one for one in mistakes if one > number), default=number),
    }
