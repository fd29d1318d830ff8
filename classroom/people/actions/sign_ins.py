from collections.abc import Collection
from datetime import timedelta

from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from classroom import broadcast
from classroom.people import company, idle
from classroom.people.devices import Device
from classroom.people.models import Ask, KnownDevice, Role, User
from classroom.people.signals import left_device

STAFF_SIGN_IN_LASTS = timedelta(hours=12)


def sign_in(request: HttpRequest, user: User, device: Device) -> None:
    """Replace whoever was signed in on the device. The response should `remember_device`."""
    sign_out(request)
    auth.login(request, user)
    if user.is_student:
        # A cookie with no date, since a socket can't renew one. The idle limit ends the sign-in.
        request.session.set_expiry(0)
        idle.note_activity(request.session)
    else:
        request.session.set_expiry(STAFF_SIGN_IN_LASTS)
    know_device(user, device)


def know_device(user: User, device: Device) -> None:
    KnownDevice.objects.update_or_create(
        user=user, device=device.digest, defaults={"last_used_at": timezone.now()}
    )
    # Neither this child nor this device is waiting for the teacher any more.
    Ask.objects.filter(Q(student=user) | Q(device=device.digest)).delete()


def sign_out(request: HttpRequest) -> None:
    """Everyone at the device."""
    user_ids = company.ids_in(request.session)
    note_leaving(user_ids, request.session)
    auth.logout(request)
    for user_id in user_ids:
        broadcast.publish(idle.topic(user_id))


def note_leaving(user_ids: Collection[int], session: SessionBase) -> None:
    if students := list(User.objects.filter(pk__in=user_ids, role=Role.STUDENT)):
        left_device.send(None, students=students, session_key=session.session_key or "")


def end_sign_ins(user: User) -> None:
    """Sign a person out everywhere. A member of staff loses their password too."""
    # Sessions hold a hash of this field, and each unusable password is a new random value.
    user.set_unusable_password()
    user.save(update_fields=["password"])
    Ask.objects.filter(student=user).delete()
    broadcast.publish(idle.topic(user.pk))
