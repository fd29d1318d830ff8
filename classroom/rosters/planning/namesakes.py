"""Numbers the children who share a name and a class, as typing them in would."""

import sys
from collections import Counter, defaultdict

from django.utils.translation import gettext as _

from classroom.people.models import Role, User
from classroom.people.names import namesake_numbers
from classroom.rosters.planning.draft import Draft


def plan(draft: Draft) -> None:
    _number(draft)
    _warn(draft)


def _number(draft: Draft) -> None:
    """Among all who have ever been in a class that gains a child, or whose child is renamed."""
    renamed = {
        pk
        for pk, row in draft.plan.people.items()
        if pk > 0 and row.name.casefold() != draft.known.people[pk].name.casefold()
    }
    for pk in renamed:
        draft.plan.people[pk] = draft.person(pk)._replace(namesake_number=None)
    rows = (draft.known.enrolments | draft.plan.enrolments).values()
    touched = {row.school_class_id for row in rows if row.pk < 0 or row.user_id in renamed}
    groups = defaultdict(set)
    for row in rows:
        if row.school_class_id in touched and row.role == Role.STUDENT:
            groups[row.school_class_id, draft.person(row.user_id).name.casefold()].add(row.user_id)
    for pks in (pks for pks in groups.values() if len(pks) > 1):
        # Newcomers arrive last, in the file's order.
        people = {pk if pk > 0 else sys.maxsize - pk: draft.person(pk) for pk in pks}
        users = (User(pk=pk, namesake_number=row.namesake_number) for pk, row in people.items())
        for user, number in namesake_numbers(users).items():
            if (child := people[user.pk]).namesake_number != number:
                draft.plan.people[child.pk] = child._replace(namesake_number=number)


def _warn(draft: Draft) -> None:
    children = {
        (class_pk, pk)
        for key, classes in draft.classes_listed.items()
        if (pk := draft.person_of.get(key)) and draft.person(pk).role == Role.STUDENT
        for class_pk in classes
    }
    counts = Counter((class_pk, draft.person(pk).name.casefold()) for class_pk, pk in children)
    text = _("%(count)d children in %(class)s are called %(name)s. A number tells them apart.")
    for class_pk, pk in sorted(children):
        name = draft.person(pk).name
        if (count := counts.pop((class_pk, name.casefold()), 0)) > 1:
            class_name = draft.school_class(class_pk).name
            draft.warn(text % {"count": count, "class": class_name, "name": name})
