"""An email belongs to one person in the whole install, so a clash is a warning."""

from django.utils.translation import gettext as _

from classroom.rosters.planning.draft import Draft


def give(draft: Draft, wanted: dict[int, str]) -> None:
    """Give each person the email wanted for them, once whoever has it has moved off it."""
    taken = set(draft.known.emails)
    waiting: dict[str, int] = {}
    for pk, email in wanted.items():
        if email in taken:
            waiting.setdefault(email, pk)
            continue
        next_pk: int | None = pk
        while next_pk:
            person = draft.person(next_pk)
            draft.plan.people[next_pk] = person._replace(email=wanted[next_pk])
            taken.add(wanted[next_pk])
            freed = (person.email or "").lower()
            taken.discard(freed)
            next_pk = waiting.pop(freed, None)
    for pk, email in wanted.items():
        if (person := draft.person(pk)).email != email:
            text = _("%(name)s doesn’t get the email %(email)s, because someone else has it.")
            draft.warn(text % {"name": person.name, "email": email})
