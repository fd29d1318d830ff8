"""How many answers came from somewhere other than a game on screen, in class."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from classroom.play.models import Attempt, Source
from classroom.play.sums.sheet import STEP as EXTRA_SUM


@dataclass(frozen=True)
class Origins:
    """No answer is in two of these."""

    practice: int = 0
    home: int = 0
    score_pad: int = 0
    typed_up: int = 0
    extra: int = 0


def origins_by(field: str, attempts: QuerySet[Attempt]) -> dict[int, Origins]:
    in_a_game = ~Q(step=EXTRA_SUM)
    rows = attempts.values_list(field).annotate(
        practice=Count("pk", filter=in_a_game & Q(source=Source.PRACTICE)),
        home=Count("pk", filter=in_a_game & Q(source=Source.HOME)),
        score_pad=Count("pk", filter=Q(pad_entry__typed_up=False)),
        typed_up=Count("pk", filter=Q(pad_entry__typed_up=True)),
        extra=Count("pk", filter=~in_a_game),
    )
    return {key: Origins(*counts) for key, *counts in rows}
