"""Accuracy counted in the database, for reports that span many sessions."""

from django.db.models import Count, Q, QuerySet

from classroom.play.models import Attempt
from scoring.accuracy import Accuracy


def accuracy_by(field: str, attempts: QuerySet[Attempt]) -> dict[int, Accuracy]:
    rows = attempts.values_list(field).annotate(
        right=Count("pk", filter=Q(correct=True)), attempts=Count("pk")
    )
    return {key: Accuracy(right, made) for key, right, made in rows}
