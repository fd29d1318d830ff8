from celery import shared_task
from django.utils import timezone

from classroom.rosters import work


@shared_task
def advance(import_id: int) -> None:
    work.advance(import_id)


@shared_task
def sweep() -> None:
    for import_id in work.sweep(timezone.now()):
        advance.delay(import_id)
