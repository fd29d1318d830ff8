"""A child's badge: a sign-in link on their card, derived like their pictures and stored nowhere.

Its secret follows the "#", which browsers put in no request and no Referer, so no log holds it.
"""

import re
from base64 import b32encode

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from classroom.people import access
from classroom.people.models import Role, SchoolClass, User

# Changing how a token is made spoils every printed card.
SECRET_BYTES = 15
TOKEN = re.compile(r"([0-9]{1,18})-([0-9]{1,18})-([a-z2-7]{24})")


def path_for(student: User, school_class: SchoolClass) -> str:
    secret = _secret(student, school_class.pk)
    return f"{reverse('people:badge')}#{student.pk}-{school_class.pk}-{secret}"


def holder_of(token: str) -> tuple[User, SchoolClass] | None:
    """The child, and the class on their card or else one that they have moved to."""
    if not (parts := TOKEN.fullmatch(token)):
        return None
    student_id, class_id = int(parts[1]), int(parts[2])
    student = User.objects.filter(pk=student_id, role=Role.STUDENT, is_active=True).first()
    if student is None or not constant_time_compare(parts[3], _secret(student, class_id)):
        return None
    classes = access.classes_for(student).order_by("pk")
    school_class = classes.filter(pk=class_id).first() or classes.last()
    return (student, school_class) if school_class else None


def _secret(student: User, class_id: int) -> str:
    signed = f"{student.pk}/{class_id}/{student.badge_salt}"
    mac = salted_hmac("badge", signed, secret=settings.PICTURE_KEY, algorithm="sha256")
    return b32encode(mac.digest()[:SECRET_BYTES]).decode().lower()
