"""A child's three pictures, derived from a key and their salt and stored nowhere."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _

from classroom.people.models import User

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Picture:
    key: str
    label: "StrOrPromise"

    @property
    def image(self) -> str:
        return f"img/pictures/{self.key}.svg"


# Adding, removing or moving one changes every child's pictures and spoils every printed card.
PICTURES = (
    Picture("apple", _("Apple")),
    Picture("boat", _("Boat")),
    Picture("cat", _("Cat")),
    Picture("umbrella", _("Umbrella")),
    Picture("fish", _("Fish")),
    Picture("sun", _("Sun")),
    Picture("frog", _("Frog")),
    Picture("house", _("House")),
    Picture("flower", _("Flower")),
    Picture("rocket", _("Rocket")),
    Picture("car", _("Car")),
    Picture("butterfly", _("Butterfly")),
)
# No picture comes twice, so the page can ignore a double tap.
SEQUENCES = tuple(itertools.permutations(PICTURES, 3))


def pictures_for(student: User) -> tuple[Picture, Picture, Picture]:
    mac = salted_hmac(
        "pictures", student.picture_salt, secret=settings.PICTURE_KEY, algorithm="sha256"
    )
    return SEQUENCES[int.from_bytes(mac.digest()) % len(SEQUENCES)]


def are_right(student: User, keys: Sequence[str]) -> bool:
    expected = " ".join(picture.key for picture in pictures_for(student))
    return constant_time_compare(" ".join(keys), expected)
