"""The providers that the environment names. The settings import this, so it loads no models."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from classroom.problems import SetupProblem

GOOGLE, MICROSOFT, OTHER = "google", "microsoft", "oidc"

DISCOVERY_PATH = "/.well-known/openid-configuration"
GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
DOMAIN = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+")


@dataclass(frozen=True)
class Provider:
    slug: str
    name: str
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    # What marks an account as the school's own: Microsoft's tenant id, or else its domains.
    tenants: frozenset[str] = frozenset()


def configured(public_url: str) -> dict[str, Provider]:
    found = {each.slug: each for each in (_google(), _microsoft(), _other()) if each}
    if found and not public_url:
        raise SetupProblem(
            "Single sign-on needs TALLYHAND_PUBLIC_URL, the address that the provider "
            "sends people back to."
        )
    if found.keys() - {OTHER} and not is_private_channel(public_url):
        raise SetupProblem(
            "Google and Microsoft only send people back over HTTPS, "
            "so TALLYHAND_PUBLIC_URL should start with https://."
        )
    return found


def is_private_channel(address: str) -> bool:
    """Whether nobody can listen in on the way there: it is HTTPS, or on this computer."""
    try:
        url = urlsplit(address)
        if not url.hostname or url.port == 0 or url.scheme not in ("http", "https"):
            return False
        return (
            url.scheme == "https"
            or url.hostname == "localhost"
            or ipaddress.ip_address(url.hostname).is_loopback
        )
    except ValueError:
        return False


def _google() -> Provider | None:
    if not (values := _read("GOOGLE", optional=("DOMAINS",))):
        return None
    return Provider(
        GOOGLE,
        "Google",
        "https://accounts.google.com",
        values["CLIENT_ID"],
        values["CLIENT_SECRET"],
        _domains("GOOGLE", values["DOMAINS"]),
    )


def _microsoft() -> Provider | None:
    if not (values := _read("MICROSOFT", required=("TENANT",))):
        return None
    tenant = values["TENANT"].lower()
    if not GUID.fullmatch(tenant):
        raise SetupProblem(
            "TALLYHAND_MICROSOFT_TENANT should be the school's Directory (tenant) ID, which looks "
            "like 01234567-89ab-cdef-0123-456789abcdef. A domain or “common” won't do."
        )
    return Provider(
        MICROSOFT,
        "Microsoft",
        f"https://login.microsoftonline.com/{tenant}/v2.0",
        values["CLIENT_ID"],
        values["CLIENT_SECRET"],
        frozenset([tenant]),
    )


def _other() -> Provider | None:
    if not (values := _read("OIDC", required=("ISSUER",), optional=("NAME", "DOMAINS"))):
        return None
    issuer = values["ISSUER"].removesuffix(DISCOVERY_PATH).rstrip("/")
    if not is_private_channel(issuer) or re.search(r"[?#@\s]", issuer):
        raise SetupProblem(
            "TALLYHAND_OIDC_ISSUER should look like https://id.school.example/realms/school. "
            "Plain http:// is only for a provider on this computer."
        )
    return Provider(
        OTHER,
        values["NAME"] or urlsplit(issuer).hostname or "",
        issuer,
        values["CLIENT_ID"],
        values["CLIENT_SECRET"],
        _domains("OIDC", values["DOMAINS"]),
    )


def _read(
    group: str, *, required: tuple[str, ...] = (), optional: tuple[str, ...] = ()
) -> dict[str, str]:
    """One provider's variables, or nothing if none of them is set."""
    required = ("CLIENT_ID", "CLIENT_SECRET", *required)
    prefix = f"TALLYHAND_{group}_"
    values = {name: os.environ.get(prefix + name, "").strip() for name in required + optional}
    given = [prefix + name for name, value in values.items() if value]
    missing = [prefix + name for name in required if not values[name]]
    if given and missing:
        raise SetupProblem(f"{given[0]} is set, so single sign-on also needs {', '.join(missing)}.")
    return values if given else {}


def _domains(group: str, listed: str) -> frozenset[str]:
    domains = frozenset(listed.lower().replace(",", " ").split())
    if not all(map(DOMAIN.fullmatch, domains)):
        raise SetupProblem(
            f"TALLYHAND_{group}_DOMAINS should look like school.example,pupils.school.example."
        )
    return domains
