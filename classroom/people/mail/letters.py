"""What the emails say."""

from datetime import timedelta
from email.utils import make_msgid

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.people.models import PasswordMail
from classroom.people.names import tidy
from classroom.people.password_links import FORGOTTEN_LINK_LASTS, LINK_LASTS

Kind = PasswordMail.Kind


def link_lasts(mail: PasswordMail) -> timedelta:
    return FORGOTTEN_LINK_LASTS if mail.kind == Kind.FORGOTTEN else LINK_LASTS


def letter(mail: PasswordMail, path: str, sender: str) -> EmailMessage:
    with translation.override(mail.language):
        subject, opening = _occasion(mail)
        paragraphs = [
            _("Hello, %(name)s.") % {"name": tidy(mail.user.given_name)},
            opening,
            _("Choose your password here:") + f"\n{settings.PUBLIC_URL}{path}",
            _how_long(link_lasts(mail)),
            _("After that, sign in as %(email)s at:") % {"email": mail.user.email}
            + f"\n{settings.PUBLIC_URL}{reverse('people:login')}",
            _("If you weren’t expecting this, you can ignore it. Nothing has changed."),
        ]
    return EmailMessage(
        subject,
        "\n\n".join(paragraphs) + "\n",
        from_email=f"Tallyhand <{sender}>",
        to=[mail.user.email or ""],
        headers={
            "Auto-Submitted": "auto-generated",  # so that holiday replies aren't sent
            "Message-ID": make_msgid(domain=sender.rpartition("@")[2]),
        },
    )


def _occasion(mail: PasswordMail) -> tuple[str, str]:
    place = tidy(str(mail.user.school or mail.user.district))
    names = {"name": tidy(str(mail.asked_by or place)), "place": place}
    if mail.kind == Kind.INVITATION:
        words = _("%(name)s has invited you to Tallyhand, the arithmetic card games at %(place)s.")
        return _("Your invitation to Tallyhand"), words % names
    if mail.kind == Kind.RESET:
        words = _("%(name)s has sent you a link to choose a new password for Tallyhand.") % names
    else:
        words = _("Someone asked for a link to choose a new password for your Tallyhand account.")
    return _("Choose a new Tallyhand password"), words


def _how_long(lasts: timedelta) -> str:
    if count := lasts.days:
        words = ngettext(
            "The link works once, within %(count)d day.",
            "The link works once, within %(count)d days.",
            count,
        )
    else:
        count = lasts // timedelta(hours=1)
        words = ngettext(
            "The link works once, within %(count)d hour.",
            "The link works once, within %(count)d hours.",
            count,
        )
    return words % {"count": count}
