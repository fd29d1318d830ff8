from celery import shared_task
from django.utils import timezone

from classroom.play import seating, sweeps


@shared_task
def keep_schedule() -> None:
    """For sessions whose children all closed their screens, which would otherwise do this."""
    now = timezone.now()
    sweeps.close_overdue(now)
    sweeps.close_forgotten_lessons(now)
    sweeps.close_disused_sessions(now)
    sweeps.finish_abandoned_tables(now)
    seating.start_all_due(now)
