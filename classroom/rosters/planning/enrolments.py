"""Who joins and leaves each class.

A source ends only what it has a claim on, which is what it has listed. A class list has no claims,
and ends nothing unless asked to.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom.people.actions.children import LARGEST_CLASS
from classroom.people.models import Role
from classroom.rosters.plan import EnrolmentRow
from classroom.rosters.planning.draft import Draft
from classroom.rosters.planning.naming import check_id, grouped
from classroom.rosters.roster import Part, Refusal

Pair = tuple[int, int]  # a person and a class
# Stands for the start of whichever enrolment covers today.
NOW = date.min


@dataclass(slots=True)
class Span:
    starts_on: date
    ends_on: date | None
    keys: list[str]


# A pair's enrolments that aren't over, by `NOW` or else the day that they start.
Wanted = dict[Pair, dict[date, Span]]


def plan(draft: Draft) -> None:
    wanted, withdrawn = _wanted(draft)
    live = [row for row in draft.known.enrolments.values() if _is_live(draft, row)]
    if draft.roster.source:
        ending = _release(draft, live, wanted, withdrawn)
    else:
        ending = _missing_from_list(draft, live, wanted)
    draft.plan.removed = len(ending)
    staying = []
    for row in live:
        if row.pk not in ending:
            staying.append(row)
        elif _slot(draft, row) == NOW:
            draft.plan.enrolments[row.pk] = row._replace(ends_on=draft.today(row.school_class_id))
            draft.plan.leavers.add(row.user_id)
        else:
            draft.plan.cancelled.append(row.pk)
    _admit(draft, staying, wanted)
    _check_sizes(draft, staying)


def _pair(row: EnrolmentRow) -> Pair:
    return row.user_id, row.school_class_id


def _is_live(draft: Draft, row: EnrolmentRow) -> bool:
    return row.ends_on is None or row.ends_on > max(row.starts_on, draft.today(row.school_class_id))


def _slot(draft: Draft, row: EnrolmentRow) -> date:
    return NOW if row.starts_on <= draft.today(row.school_class_id) else row.starts_on


def _wanted(draft: Draft) -> tuple[Wanted, set[Pair]]:
    """What the roster lists, and the pairs that it says are removed or over."""
    wanted: Wanted = {}
    withdrawn: set[Pair] = set()
    dangling = over = 0
    for record in draft.roster.enrolments:
        check_id(record.key)
        person_key = record.kind, record.person_key
        user_pk, class_pk = draft.person_of.get(person_key), draft.class_of.get(record.class_key)
        if not user_pk or not class_pk or user_pk in draft.leavers:
            is_left_out = record.class_key in draft.class_of and (
                not class_pk or person_key in draft.person_of
            )
            dangling += not record.gone and not is_left_out
            continue
        today = draft.today(class_pk)
        starts_on = record.starts_on or today
        if record.gone or (record.ends_on and record.ends_on <= max(starts_on, today)):
            withdrawn.add((user_pk, class_pk))
            over += not record.gone
            continue
        spans = wanted.setdefault((user_pk, class_pk), {})
        slot = NOW if starts_on <= today else starts_on
        span = spans.setdefault(slot, Span(starts_on, record.ends_on, []))
        span.ends_on = span.ends_on and record.ends_on and max(span.ends_on, record.ends_on)
        if record.key not in span.keys:
            span.keys.append(record.key)
    if teacher := draft.scope.teacher:
        for pk in (pk for pk in draft.plan.classes if pk < 0):
            wanted.setdefault((teacher.pk, pk), {NOW: Span(draft.today(pk), None, [])})
    _warn_of_skipped(draft, dangling, over)
    return wanted, withdrawn


def _warn_of_skipped(draft: Draft, dangling: int, over: int) -> None:
    if dangling:
        text = ngettext(
            "%(count)d enrolment is left out, because its person or class isn’t known.",
            "%(count)d enrolments are left out, because their person or class isn’t known.",
            dangling,
        )
        draft.warn(text % {"count": dangling})
    if over:
        text = ngettext(
            "%(count)d enrolment in the file has passed its end date.",
            "%(count)d enrolments in the file have passed their end date.",
            over,
        )
        draft.warn(text % {"count": over})


def _release(
    draft: Draft, live: list[EnrolmentRow], wanted: Wanted, withdrawn: set[Pair]
) -> set[int]:
    """Drop the claims that the roster no longer makes, and return what is left with none."""
    claims = grouped(draft.known.claims, lambda claim: claim.enrolment_id)
    restated = {record.key for record in draft.roster.enrolments if record.key}
    is_complete = Part.ENROLMENTS in draft.roster.complete
    ending, covered = set(), Counter[int]()
    for row in live:
        school_class = draft.known.classes[row.school_class_id]
        if row.pk not in claims or school_class.is_archived or not draft.may_use(school_class):
            continue
        covered[school_class.school_id] += 1
        span = wanted.get(_pair(row), {}).get(_slot(draft, row))
        all_go = (
            (is_complete and school_class.pk in draft.covered_classes)
            or school_class.pk in draft.closed_classes
            or (
                row.user_id in draft.leavers
                and school_class.school_id not in draft.stays_at.get(row.user_id, ())
            )
        )
        dropped = [
            claim.pk
            for claim in claims[row.pk]
            if not (span and claim.key in span.keys)
            and (all_go or claim.key in restated or (not claim.key and _pair(row) in withdrawn))
        ]
        draft.plan.dropped_claims += dropped
        is_released = not span and len(dropped) == len(claims[row.pk])
        if is_released and row.pk not in draft.known.claimed_by_others:
            ending.add(row.pk)
            draft.covered_schools.add(school_class.school_id)
    draft.plan.covered = sum(covered[pk] for pk in draft.covered_schools)
    if draft.scope.school_class:
        in_class = (row for row in live if row.school_class_id in draft.covered_classes)
        draft.plan.covered = sum(row.pk in claims for row in in_class)
    return ending


def _missing_from_list(draft: Draft, live: list[EnrolmentRow], wanted: Wanted) -> set[int]:
    ending = set()
    for row in live:
        if row.school_class_id not in draft.covered_classes or row.role != Role.STUDENT:
            continue
        child = draft.person(row.user_id)
        if _slot(draft, row) != NOW or not child.is_active:
            continue
        draft.plan.covered += 1
        if _pair(row) in wanted:
            continue
        if row.pk in draft.known.claimed_by_others:
            text = _(
                "%(name)s isn’t in this list, but stays, because the district’s roster has them."
            )
            draft.warn(text % {"name": child.name})
        elif child.pk in draft.in_doubt:
            text = _(
                "The class has more children called %(name)s than the list does. "
                "All of them stay: take out the right one by hand."
            )
            draft.warn(text % {"name": child.name})
        else:
            draft.plan.missing.append(child.label)
            if draft.scope.remove_missing:
                ending.add(row.pk)
    return ending


def _admit(draft: Draft, staying: list[EnrolmentRow], wanted: Wanted) -> None:
    by_pair = grouped(staying, _pair)
    claimed = {(claim.enrolment_id, claim.key) for claim in draft.known.claims}
    covered = {enrolment_pk for enrolment_pk, _key in claimed}
    been_before = {_pair(row) for row in draft.known.enrolments.values() if row.ends_on}
    for pair, spans in wanted.items():
        rows = {_slot(draft, row): row for row in by_pair.get(pair, ())}
        for slot, span in sorted(spans.items(), key=lambda item: item[0]):
            # Only one of a pair's enrolments can be open, and it covers all that would follow.
            open_at = next((at for at, row in rows.items() if row.ends_on is None), None)
            if open_at is not None and open_at < slot:
                break
            ends_on = span.ends_on or (open_at if open_at != slot else None)
            if slot not in rows:
                # The time that someone was away stays on record.
                is_back = slot == NOW and pair in been_before
                starts_on = draft.today(pair[1]) if is_back else span.starts_on
                role = Role.STUDENT if draft.person(pair[0]).role == Role.STUDENT else Role.TEACHER
                rows[slot] = EnrolmentRow(draft.new_pk(), *pair, role.value, starts_on, ends_on)
                draft.plan.enrolments[rows[slot].pk] = rows[slot]
            elif rows[slot].ends_on != ends_on and _sets_dates(draft, rows[slot]):
                is_sooner = (ends_on or date.max) < (rows[slot].ends_on or date.max)
                if is_sooner and rows[slot].pk in covered and slot == max(spans):
                    draft.plan.removed += 1
                rows[slot] = rows[slot]._replace(ends_on=ends_on)
                draft.plan.enrolments[rows[slot].pk] = rows[slot]
            if draft.roster.source:
                claims = ((rows[slot].pk, key) for key in span.keys)
                draft.plan.claims += [claim for claim in claims if claim not in claimed]


def _sets_dates(draft: Draft, row: EnrolmentRow) -> bool:
    return bool(draft.roster.source) and row.pk not in draft.known.claimed_by_others


def _check_sizes(draft: Draft, staying: list[EnrolmentRow]) -> None:
    joining = [row for row in draft.plan.enrolments.values() if row.pk < 0]
    children = {_pair(row) for row in staying + joining if row.role == Role.STUDENT}
    sizes = Counter(class_pk for _user_pk, class_pk in children)
    for pk in dict.fromkeys(row.school_class_id for row in joining):
        if sizes[pk] > LARGEST_CLASS:
            text = _("%(name)s would have %(count)d children. A class is meant for up to %(most)d.")
            text %= {"name": draft.school_class(pk).name, "count": sizes[pk], "most": LARGEST_CLASS}
            # One whole-school section must not stop a district's nightly job.
            if not draft.roster.source:
                raise Refusal(text)
            draft.warn(text)
