"""Secrets that live in a link or a cookie. The database holds only their digests."""

import hashlib
import re
import secrets

SHAPE = re.compile(r"[\w-]{32}", re.ASCII)


def new_token() -> str:
    return secrets.token_urlsafe(24)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
