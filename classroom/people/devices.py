"""What a browser remembers between people: which device it is, and its last class and child."""

import ipaddress
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from classroom.people import tokens
from classroom.people.models import SchoolClass, User

DEVICE_COOKIE = f"{settings.COOKIE_PREFIX}device"
CLASS_COOKIE = f"{settings.COOKIE_PREFIX}class"
CHILD_COOKIE = f"{settings.COOKIE_PREFIX}child"
REMEMBERED_FOR = timedelta(days=365)


@dataclass(frozen=True)
class Device:
    token: str
    address: str

    @property
    def digest(self) -> str:
        return tokens.digest(self.token)


def device_of(request: HttpRequest) -> Device:
    """The asking device. One without our cookie is new; see `remember_device`."""
    token = request.COOKIES.get(DEVICE_COOKIE, "")
    if not tokens.SHAPE.fullmatch(token):
        token = tokens.new_token()
    network = _network(request.META.get("REMOTE_ADDR", ""))
    return Device(token, salted_hmac("address", network, algorithm="sha256").hexdigest())


def _network(address: str) -> str:
    """One IPv6 customer holds a whole /64, so that counts as one address."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def remember_device(response: HttpResponse, device: Device) -> HttpResponse:
    response.set_cookie(
        DEVICE_COOKIE,
        device.token,
        max_age=REMEMBERED_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def remember_class(response: HttpResponse, school_class: SchoolClass) -> HttpResponse:
    # Signed, or the cookie would be a way to try codes without being counted.
    return _remember_signed(response, CLASS_COOKIE, school_class.code)


def remember_child(response: HttpResponse, student: User) -> HttpResponse:
    """Only so that the device can ask "Are you Ana?". It lets nobody in."""
    return _remember_signed(response, CHILD_COOKIE, str(student.pk))


def _remember_signed(response: HttpResponse, name: str, value: str) -> HttpResponse:
    response.set_signed_cookie(
        name,
        value,
        max_age=REMEMBERED_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def remembered_class(request: HttpRequest) -> SchoolClass | None:
    code = request.get_signed_cookie(CLASS_COOKIE, default=None)
    if code is None:
        return None
    return SchoolClass.objects.select_related("school").filter(code=code, archived_at=None).first()


def last_child_id(request: HttpRequest) -> int | None:
    remembered = request.get_signed_cookie(CHILD_COOKIE, default=None)
    return int(remembered) if remembered else None
