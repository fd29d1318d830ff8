"""Keeps an import's bulk between requests.

It is encrypted under the secret key, which isn't in the database. So neither a backup nor the free
space that deleting leaves can give away the columns that Tallyhand doesn't keep.
"""

import json
import secrets
import zlib
from dataclasses import fields
from datetime import date
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from classroom.rosters.models import Import, Parcel
from classroom.rosters.roster import (
    ClassRecord,
    EnrolmentRecord,
    Kind,
    Part,
    PersonRecord,
    Refusal,
    Roster,
    SchoolRecord,
)

NONCE_BYTES = 12
LISTS = ("schools", "classes", "people", "enrolments", "amendments")


def seal(data: bytes) -> bytes:
    nonce = secrets.token_bytes(NONCE_BYTES)
    return nonce + _cipher().encrypt(nonce, zlib.compress(data, level=1), None)


def keep(job: Import, kind: Parcel.Kind, sealed: bytes) -> None:
    job.parcels.filter(kind=kind).delete()
    job.parcels.create(kind=kind, sealed=sealed)


def fetch(job: Import, kind: Parcel.Kind) -> bytes:
    try:
        sealed = memoryview(job.parcels.get(kind=kind).sealed)
        return zlib.decompress(_cipher().decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], None))
    except (Parcel.DoesNotExist, InvalidTag):
        raise Refusal(_("The file is no longer here. Choose it again.")) from None


def _cipher() -> AESGCM:
    return AESGCM(salted_hmac("rosters.parcels", "key", algorithm="sha256").digest())


def pack(roster: Roster) -> bytes:
    lists = {
        name: [[getattr(each, f.name) for f in fields(each)] for each in getattr(roster, name)]
        for name in LISTS
    }
    rest = {"source": roster.source, "complete": list(roster.complete), "warnings": roster.warnings}
    return json.dumps(lists | rest, default=date.isoformat).encode()


def unpack(data: bytes) -> Roster:
    packed = json.loads(data)
    return Roster(
        source=packed["source"],
        schools=[SchoolRecord(*row) for row in packed["schools"]],
        classes=[ClassRecord(*row) for row in packed["classes"]],
        people=[PersonRecord(Kind(kind), *rest) for kind, *rest in packed.pop("people")],
        enrolments=[_enrolment(*row) for row in packed.pop("enrolments")],
        amendments=[PersonRecord(Kind(kind), *rest) for kind, *rest in packed["amendments"]],
        complete=frozenset(map(Part, packed["complete"])),
        warnings=packed["warnings"],
    )


def _enrolment(kind: str, person_key: str, class_key: str, key: str, *rest: Any) -> EnrolmentRecord:
    *days, gone = rest
    starts_on, ends_on = (date.fromisoformat(day) if day else None for day in days)
    return EnrolmentRecord(Kind(kind), person_key, class_key, key, starts_on, ends_on, gone)
