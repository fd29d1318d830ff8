from celery import shared_task
from django.utils import timezone

from classroom.play import seating


@shared_task
def start_waiting_tables() -> None:
    """For tables whose children all closed their screens, which would otherwise start them."""
    seating.start_all_due(timezone.now())
