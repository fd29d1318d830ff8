"""Does what an import is waiting for: reading and planning, or applying. Safe to run again."""

import json
import logging
from collections import Counter
from contextlib import nullcontext, suppress
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from classroom.rosters import access, apply, parcels, progress, readers, summary
from classroom.rosters.models import Import, Parcel
from classroom.rosters.plan import Plan
from classroom.rosters.planning.fitting import NeedsSchool
from classroom.rosters.roster import Refusal, Roster

logger = logging.getLogger(__name__)

State = Import.State

KEPT_FOR = timedelta(hours=1)
SILENT_FOR = timedelta(minutes=1)
MOST_TRIES = 3
# The share of the progress bar that has passed by then.
FETCHED, READ, PLANNED = 0.05, 0.5, 0.9


class Overtaken(Exception):
    """The import was cancelled, or given to another worker."""


def advance(import_id: int) -> None:
    if (job := _take(import_id)) is None:
        return
    watched = progress.reported(job.pk) if job.is_large else nullcontext(apply.unreported)
    with translation.override(job.language), watched as report, suppress(Overtaken):
        try:
            (_read if job.state == State.READING else _apply)(job, report)
        except Refusal as refusal:
            _refuse(job, str(refusal))
        except Overtaken:
            raise
        except Exception:
            logger.exception("Could not finish import %d", job.pk)
            _refuse(job, _failure())


def sweep(now: datetime) -> list[int]:
    """Delete what is stale, and return the imports that need a worker."""
    for pk in Import.objects.filter(changed_at__lt=now - KEPT_FOR).values_list("pk", flat=True):
        if not _is_alive(pk, now):
            Import.objects.filter(pk=pk, changed_at__lt=now - KEPT_FOR).delete()
            progress.forget(pk)
    owed = []
    working = Import.objects.filter(state__in=[State.READING, State.APPLYING])
    for job in working.filter(changed_at__lt=now - SILENT_FOR):
        if job.is_taken and _is_alive(job.pk, now):
            continue
        if job.tries >= MOST_TRIES:
            with translation.override(job.language), suppress(Overtaken):
                _refuse(job, _failure())
        elif _unchanged(job).update(is_taken=False):
            owed.append(job.pk)
    return owed


def _is_alive(import_id: int, now: datetime) -> bool:
    pulse = progress.latest(import_id)
    return pulse is not None and pulse.at >= now - SILENT_FOR


def _failure() -> str:
    return _("The import could not be finished, so nothing was changed. Try it again.")


@transaction.atomic
def _take(import_id: int) -> Import | None:
    waiting = Import.objects.filter(
        pk=import_id, state__in=[State.READING, State.APPLYING], is_taken=False
    )
    taken = waiting.update(
        is_taken=True, turn=F("turn") + 1, tries=F("tries") + 1, changed_at=timezone.now()
    )
    return Import.objects.get(pk=import_id) if taken else None


def _unchanged(job: Import) -> QuerySet[Import]:
    return Import.objects.filter(pk=job.pk, turn=job.turn, state=job.state)


def _settle(job: Import, state: State, **fields: Any) -> None:
    fields = {"problem": "", "is_taken": False, "tries": 0, "changed_at": timezone.now()} | fields
    if not _unchanged(job).update(state=state, **fields):
        raise Overtaken


@transaction.atomic
def _refuse(job: Import, problem: str) -> None:
    _settle(job, State.REFUSED, problem=problem, reading={}, preview={})
    job.parcels.all().delete()


def _read(job: Import, report: apply.Report) -> None:
    scope = access.scope_of(job)
    try:
        reading = _reading(job, report)
    except Refusal as refusal:
        if job.mapping is None:
            raise
        # Other columns may do, so the upload stays.
        return _settle(job, State.PREVIEW, problem=str(refusal), preview={})
    roster = reading.roster
    if roster.source and job.school_class:
        raise Refusal(
            _("This is a whole school’s export. An administrator can bring it in, under Import.")
        )
    report(READ)
    preview, problem = {}, ""
    try:
        if not reading.questions:
            plan = apply.preview(roster, scope, lambda done: report(READ + done * (PLANNED - READ)))
            preview = summary.brief(plan)
    except Refusal as refusal:
        if roster.source or isinstance(refusal, NeedsSchool):
            raise
        problem = str(refusal)
    packed = parcels.seal(parcels.pack(roster))
    columns = parcels.seal(json.dumps([asdict(each) for each in reading.columns]).encode())
    with transaction.atomic():
        _settle(job, State.PREVIEW, reading=_found(reading), preview=preview, problem=problem)
        parcels.keep(job, Parcel.Kind.ROSTER, packed)
        parcels.keep(job, Parcel.Kind.COLUMNS, columns)
        if not reading.columns:
            job.parcels.filter(kind=Parcel.Kind.UPLOAD).delete()
    return None


def _reading(job: Import, report: apply.Report) -> readers.Reading:
    data = parcels.fetch(job, Parcel.Kind.UPLOAD)
    report(FETCHED)
    keep = bool(settings.SINGLE_SIGN_ON)
    if not job.file_name:
        return readers.read_text(data.decode(), mapping=job.mapping, keep_student_emails=keep)
    return readers.read(data, name=job.file_name, mapping=job.mapping, keep_student_emails=keep)


def _found(reading: readers.Reading) -> dict[str, Any]:
    return {
        "format": reading.format,
        "encoding": reading.encoding,
        "mapping": reading.mapping,
        "questions": reading.questions,
        "sheets": reading.sheets,
        "holds": _counts(reading.roster),
    }


def _counts(roster: Roster) -> dict[str, int]:
    people = Counter(each.kind.value for each in roster.people if not each.gone)
    return {
        "school": sum(not each.gone for each in roster.schools),
        "class": sum(not each.gone for each in roster.classes),
        **people,
    }


def _apply(job: Import, report: apply.Report) -> None:
    def finish(_plan: Plan) -> None:
        sections = [
            {"action": each["action"], "counts": each["counts"]} for each in job.preview["sections"]
        ]
        _settle(job, State.DONE, reading={}, preview={"sections": sections})
        job.parcels.all().delete()

    roster = parcels.unpack(parcels.fetch(job, Parcel.Kind.ROSTER))
    try:
        apply.apply(
            roster,
            access.scope_of(job),
            # The digest covers the need for consent, without which the import isn't in this state.
            consent=True,
            previewed=job.preview["digest"],
            report=report,
            finish=finish,
        )
    except apply.OutOfDate as changed:
        _settle(job, State.PREVIEW, preview=summary.brief(changed.plan) | {"is_redone": True})
