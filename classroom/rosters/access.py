"""Whose import it is, and how far it may reach."""

from pathlib import PurePath

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from classroom.people import access
from classroom.people.models import User
from classroom.rosters.models import Import
from classroom.rosters.roster import Refusal
from classroom.rosters.scope import Scope


def get_import(user: User, import_id: int) -> Import:
    job = get_object_or_404(Import, pk=import_id, user=user)
    if not _is_allowed(job):
        raise Http404
    return job


def scope_of(job: Import) -> Scope:
    """Asked afresh at each step, since someone's classes or role may change after the upload."""
    if not _is_allowed(job):
        raise Refusal(_("You can no longer change this class or school."))
    return Scope(
        district=job.user.district,
        school=job.school,
        may_transfer=job.user.administers_district,
        teacher=None if job.user.is_administrator else job.user,
        school_class=job.school_class,
        class_name=job.class_name,
        one_class=bool(job.class_name),
        file_stem=PurePath(job.file_name).stem,
        remove_missing=job.remove_missing,
    )


def _is_allowed(job: Import) -> bool:
    user = job.user
    if not user.is_active or user.is_student:
        return False
    if job.school_class_id:
        return access.classes_for(user).filter(pk=job.school_class_id, school=job.school).exists()
    if job.school_id:
        return user.is_administrator and access.schools_for(user).filter(pk=job.school_id).exists()
    return user.administers_district
