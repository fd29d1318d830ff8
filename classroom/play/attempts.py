"""Which attempts count. Every report starts from here."""

from django.db.models import QuerySet

from classroom.play.models import Attempt


def counted() -> QuerySet[Attempt]:
    """Children's own first tries, outside voided rounds. Bots leave no attempts to exclude."""
    return Attempt.objects.filter(first_try=True, in_team=False, seat__round__voided_at=None)
