"""Sends what is owed. Any number of workers may do so at once."""

import logging
import smtplib
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.core.mail.backends.smtp import EmailBackend
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from classroom.mail_server import MailServer
from classroom.people import password_links
from classroom.people.mail import letters, outbox
from classroom.people.models import PasswordMail

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 10
# The same worker starts children's tables, so a long list is sent in turns.
TURN_SECONDS = 5
# After a failure, or after a worker was killed while sending.
RETRY_AFTER = timedelta(minutes=5)
PROBLEM_LENGTH = 300


def send_due() -> None:
    server = settings.MAIL_SERVER
    if server is None or not _due().exists():
        return
    try:
        with _connected(server) as link:
            stop_at = time.monotonic() + TURN_SECONDS
            while _send_next(link, server):
                if time.monotonic() >= stop_at:
                    outbox.wake_worker()
                    break
    except OSError as error:  # which includes smtplib's and ssl's
        logger.warning("Could not send email (%s). See the Staff page.", type(error).__name__)
        _due().update(problem=_described(error, server), due_at=timezone.now() + RETRY_AFTER)


def connection_problem(server: MailServer) -> str:
    """Why the server can't be reached or signed in to, or else blank. Sends nothing."""
    try:
        with _connected(server):
            return ""
    except OSError as error:
        return _described(error, server)


@contextmanager
def _connected(server: MailServer) -> Iterator[EmailBackend]:
    link = EmailBackend(
        host=server.host,
        port=server.port,
        username=server.user,
        password=server.password,
        use_tls=server.scheme == "smtp+starttls",
        use_ssl=server.scheme == "smtps",
        timeout=PATIENCE_SECONDS,
    )
    try:
        link.open()
        yield link
    finally:
        with suppress(OSError):
            link.close()


def _due() -> QuerySet[PasswordMail]:
    return PasswordMail.objects.filter(due_at__lte=timezone.now())


def _send_next(link: EmailBackend, server: MailServer) -> bool:
    """False if nothing was due. Raises if the fault is the server's rather than this email's."""
    # Someone who has forgotten their password is waiting now, and goes before a long list.
    due = _due().order_by("due_at", "pk")
    chosen = due.filter(kind=PasswordMail.Kind.FORGOTTEN).first() or due.first()
    if chosen is None:
        return False
    with transaction.atomic():
        # Held so that the link is made for the address that the person has at this moment.
        holder = password_links.lock_holder(chosen.user_id)
        retry_at = timezone.now() + RETRY_AFTER
        if not _due().filter(pk=chosen.pk).update(due_at=retry_at):
            return True
        if holder is None:
            chosen.delete()
            return True
        mail = PasswordMail.objects.select_related("user", "asked_by").get(pk=chosen.pk)
        token = password_links.add_token(holder, letters.link_lasts(mail))
    row = PasswordMail.objects.filter(pk=mail.pk)
    try:
        link.send_messages([letters.letter(mail, password_links.path_of(token), server.sender)])
    except (OSError, ValueError) as error:
        # Without a reply, the email may have gone after all, so its link has to stay.
        was_refused = isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)
        if was_refused or isinstance(error, smtplib.SMTPSenderRefused | ValueError):
            password_links.withdraw_token(token)
        row.update(
            problem=_described(error, server, token),
            due_at=None if _is_final(error) else retry_at,
        )
        if not was_refused and not isinstance(error, ValueError):
            raise
    else:
        row.update(due_at=None, sent_at=timezone.now(), problem="")
    return True


def _is_final(error: Exception) -> bool:
    """Whether this email would be refused again. Only an administrator sends it again then."""
    if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError):
        return _reply(error)[0] >= 500
    return not isinstance(error, OSError)


def _reply(error: smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException) -> tuple[int, str]:
    words: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, words = next(iter(error.recipients.values()))
    else:
        code, words = error.smtp_code, error.smtp_error
    return code, words.decode(errors="replace") if isinstance(words, bytes) else words


def _described(error: Exception, server: MailServer, token: str = "") -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException):
        words = "{} {}".format(*_reply(error))
    else:
        words = getattr(error, "strerror", None) or str(error) or type(error).__name__
    # A spam filter may quote the link that it objects to.
    for secret in filter(None, (token, server.password)):
        words = words.replace(secret, "***")
    return " ".join(words.replace("\0", "").split())[:PROBLEM_LENGTH]
