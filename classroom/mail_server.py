"""Reads and checks TALLYHAND_MAIL_URL. No refusal repeats it, since it may hold a password."""

import os
import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from classroom.environment import split_url
from classroom.problems import SetupProblem

USUAL_PORTS = {"smtp+starttls": 587, "smtps": 465, "smtp": 25}
ADDRESS = re.compile(r"[\w+'-]+(\.[\w+'-]+)*@[a-z0-9-]+(\.[a-z0-9-]+)*", re.ASCII | re.IGNORECASE)
HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f:.]*:[0-9a-f:.]*", re.ASCII)


@dataclass(frozen=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str
    password: str = field(repr=False)
    sender: str


def configured(public_url: str) -> MailServer | None:
    value = os.environ.get("TALLYHAND_MAIL_URL", "").strip()
    if not value:
        return None
    # The sender's "@" is the only one that may follow the host.
    server_part, _, sender = value.partition("?from=")
    url = split_url(server_part, *USUAL_PORTS)
    if (
        url is None
        or not HOST.fullmatch(url.hostname or "")
        or url.path.strip("/")
        or url.query
        or url.fragment
    ):
        raise SetupProblem(
            "TALLYHAND_MAIL_URL should look like "
            "smtp+starttls://user:password@host:587?from=maths@school.example, "
            "with any punctuation in the user and password percent-encoded."
        )
    user, password = unquote(url.username or ""), unquote(url.password or "")
    sender = unquote(sender) or user
    if not ADDRESS.fullmatch(sender):
        raise SetupProblem(
            "TALLYHAND_MAIL_URL should end with the address to send from, "
            "as in ?from=maths@school.example."
        )
    if bool(user) != bool(password) or not (user + password).isascii():
        raise SetupProblem(
            "TALLYHAND_MAIL_URL needs both a user and a password in ASCII, or neither."
        )
    if password and url.scheme == "smtp":
        raise SetupProblem(
            "TALLYHAND_MAIL_URL would send its password unencrypted: "
            "begin it with smtp+starttls:// or smtps://."
        )
    if not public_url:
        raise SetupProblem(
            "TALLYHAND_MAIL_URL needs TALLYHAND_PUBLIC_URL, the address to put in emailed links."
        )
    port = url.port or USUAL_PORTS[url.scheme]
    return MailServer(url.scheme, url.hostname or "", port, user, password, sender)
