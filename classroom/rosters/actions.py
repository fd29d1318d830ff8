"""What staff ask of an import. A small one is done at once, and a large one goes to Celery."""

import logging

from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation
from kombu.exceptions import OperationalError as BrokerError

from classroom.people.models import School, SchoolClass, User
from classroom.rosters import parcels, tasks, work
from classroom.rosters.models import Import, Parcel
from classroom.rosters.readers import Mapping

logger = logging.getLogger(__name__)

State = Import.State

LARGE_BYTES = 50_000
# A small file may still change a lot, by what it lacks.
LARGE_PLAN = 3_000


def start(
    user: User,
    data: bytes,
    *,
    file_name: str,
    school: School | None,
    school_class: SchoolClass | None = None,
    class_name: str = "",
) -> Import:
    sealed = parcels.seal(data)
    with transaction.atomic():
        job = Import.objects.create(
            user=user,
            school=school,
            school_class=school_class,
            class_name=class_name,
            file_name=file_name,
            is_large=len(data) > LARGE_BYTES,
            language=translation.get_language(),
            changed_at=timezone.now(),
        )
        parcels.keep(job, Parcel.Kind.UPLOAD, sealed)
    _set_going(job)
    return job


def preview_again(job: Import, mapping: Mapping, *, remove_missing: bool) -> None:
    _ask(job, State.READING, mapping=mapping, remove_missing=remove_missing)


def confirm(job: Import) -> None:
    """Apply the plan that `job` holds. The caller has any consent that it needs."""
    job.is_large = job.is_large or job.preview["size"] > LARGE_PLAN
    _ask(job, State.APPLYING, is_large=job.is_large)


def cancel(job: Import) -> bool:
    """False if it is too late."""
    with transaction.atomic():
        stoppable = Import.objects.exclude(state__in=[State.APPLYING, State.DONE])
        found = stoppable.select_for_update().filter(pk=job.pk).first()
        return bool(found and found.delete())


def _ask(job: Import, state: State, **fields: object) -> None:
    """Of two requests made from one preview, only the first counts."""
    as_shown = Import.objects.filter(pk=job.pk, state=State.PREVIEW, turn=job.turn)
    if as_shown.update(state=state, turn=F("turn") + 1, changed_at=timezone.now(), **fields):
        _set_going(job)


def _set_going(job: Import) -> None:
    if not job.is_large:
        work.advance(job.pk)
        return
    try:
        tasks.advance.delay(job.pk)
    except BrokerError:
        logger.warning("Could not queue import %d, so the sweep will.", job.pk)
