"""What a provider's claims prove."""

from collections.abc import Mapping
from dataclasses import dataclass

from classroom.single_sign_on.providers import GOOGLE, MICROSOFT, Provider

Claims = Mapping[str, object]


@dataclass(frozen=True)
class Account:
    issuer: str
    subject: str
    emails: tuple[str, ...]  # only those that can be believed, the surest first


def account_of(provider: Provider, claims: Claims) -> Account:
    emails = tuple(
        email.lower()
        for name in _believed(provider, claims)
        # Databases fold some other letters into ours, which would match somebody else's address.
        if (email := _text(claims, name)) and email.isascii() and email.isprintable()
    )
    return Account(provider.issuer, str(claims["sub"]), emails)


def _believed(provider: Provider, claims: Claims) -> tuple[str, ...]:
    if provider.slug == MICROSOFT:
        # Any tenant can give its people any email, and a guest brings theirs from home (`idp`).
        # A child without a mailbox has only a sign-in name, which is written like an email.
        tenant, home = _text(claims, "tid").lower(), _text(claims, "idp").lower()
        is_guest = (home and f"/{tenant}/" not in home) or claims.get("acct") in (1, "1")
        is_ours = tenant in provider.tenants and not is_guest
        return ("preferred_username", "email") if is_ours else ()
    if provider.slug == GOOGLE:
        tenant = _text(claims, "hd")
    else:
        tenant = _text(claims, "email").rpartition("@")[2]
    is_verified = claims.get("email_verified") in (True, "true")
    return ("email",) if is_verified or tenant.lower() in provider.tenants else ()


def _text(claims: Claims, name: str) -> str:
    value = claims.get(name)
    return value.strip() if isinstance(value, str) else ""
