from django.contrib.sessions.backends.base import SessionBase

from classroom.people import company, languages
from classroom.people.models import User


def set_language(user: User, language: str) -> None:
    user.language = language
    user.save(update_fields=["language"])


def switch_language(user: User, session: SessionBase, language: str) -> None:
    """Nobody can tell which of several friends tapped, so their own choices stay as they are."""
    if company.FRIENDS in session:
        session[languages.SHARED] = language
    else:
        set_language(user, language)


def set_for_child(student: User, *, language: str, speech: bool) -> None:
    student.language, student.speech = language, speech
    student.save(update_fields=["language", "speech"])
