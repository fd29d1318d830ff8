"""All that the planner reads from the database. If two of these are equal, so are their plans."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple, TypeVar
from zoneinfo import ZoneInfo

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from classroom.people import access
from classroom.people.models import (
    Enrolment,
    ExternalId,
    Role,
    School,
    SchoolClass,
    SchoolYear,
    User,
)
from classroom.people.names import sort_key, tidy
from classroom.rosters.bulk import batches
from classroom.rosters.models import Block, Claim, Retirement
from classroom.rosters.plan import ClassRow, EnrolmentRow, PersonRow, SchoolRow
from classroom.rosters.roster import Kind, Roster
from classroom.rosters.scope import Scope

LIST = "list"
TARGETS = ("user", "school_class", "school")


class ClaimRow(NamedTuple):
    pk: int
    enrolment_id: int
    key: str


Row = TypeVar("Row", SchoolRow, ClassRow, PersonRow, EnrolmentRow, ClaimRow)


@dataclass
class Known:
    # The whole district's, so that another school's name can be told from a new one.
    schools: dict[int, SchoolRow] = field(default_factory=dict)
    today_in: dict[str, date] = field(default_factory=dict)
    # The rest are those within the scope's school or district.
    classes: dict[int, ClassRow] = field(default_factory=dict)
    people: dict[int, PersonRow] = field(default_factory=dict)
    enrolments: dict[int, EnrolmentRow] = field(default_factory=dict)
    taught: set[int] = field(default_factory=set)
    # Archived classes too.
    ever_taught: set[int] = field(default_factory=set)
    # In an import of one school, those who also teach at another.
    shared_staff: set[int] = field(default_factory=set)
    of_past_years: set[int] = field(default_factory=set)
    # Classes that this source archived: True while no person has changed that.
    retired: dict[int, bool] = field(default_factory=dict)
    # People whom this source deactivated, with no person acting since.
    blocked: set[int] = field(default_factory=set)
    claims: list[ClaimRow] = field(default_factory=list)
    claimed_by_others: set[int] = field(default_factory=set)
    # By target and source, then by value. These cover the district.
    ids: dict[tuple[str, str], dict[str, int]] = field(default_factory=dict)
    # The district's schools at which someone teaches, or at which this source enrols a child.
    attends: dict[int, tuple[int, ...]] = field(default_factory=dict)
    # These cover the install, since an email is unique in it.
    emails: dict[str, int] = field(default_factory=dict)
    district_staff: set[int] = field(default_factory=set)


def load(roster: Roster, scope: Scope) -> Known:
    known = Known()
    if scope.district:
        schools = scope.district.schools.all()
        known.schools = _rows(SchoolRow, schools)
        if scope.is_one_school:
            schools = schools.filter(pk=scope.school.pk) if scope.school else schools.none()
        _load_classes(known, roster, scope, schools)
        _load_enrolments(known, roster, schools)
        _load_ids(known, roster, scope)
        _load_people(known, roster, scope, schools)
    for zone in {"UTC", *(school.time_zone for school in known.schools.values())}:
        known.today_in[zone] = timezone.localdate(timezone=ZoneInfo(zone))
    if scope.district and roster.source:
        _load_attendance(known, roster, scope)
    if any(person.email for person in roster.people):
        emails = User.objects.exclude(email=None).values_list("email", "pk")
        known.emails = {str(email).lower(): pk for email, pk in emails.iterator()}
    return known


def _rows(shape: type[Row], rows: QuerySet[Any]) -> dict[int, Row]:
    values = rows.order_by("pk").values_list(*shape._fields)
    return {row[0]: shape(*row) for row in values.iterator()}


def _load_classes(known: Known, roster: Roster, scope: Scope, schools: QuerySet[School]) -> None:
    classes = SchoolClass.objects.filter(school__in=schools)
    known.classes = _rows(ClassRow, classes.annotate(is_archived=Q(archived_at__isnull=False)))
    if scope.teacher:
        known.taught = set(access.classes_for(scope.teacher).values_list("pk", flat=True))
        ever = access.classes_for(scope.teacher, or_archived=True)
        known.ever_taught = set(ever.values_list("pk", flat=True))
    past_years = [
        year.pk
        for year in SchoolYear.objects.filter(school__in=schools).select_related("school")
        if year.ends_on <= year.school.today()
    ]
    known.of_past_years = set(classes.filter(year__in=past_years).values_list("pk", flat=True))
    retirements = Retirement.objects.filter(school_class__in=classes, source=roster.source)
    for pk, ours, theirs in retirements.values_list(
        "school_class", "archived_at", "school_class__archived_at"
    ):
        known.retired[pk] = ours == theirs
    # A file may list a rolled-over class's old children for as long as the holidays last.
    waiting = classes.filter(school__in=[each for each in schools if _is_between_years(each)])
    known.of_past_years -= set(waiting.values_list("pk", flat=True)) - known.retired.keys()


def _is_between_years(school: School) -> bool:
    today = school.today()
    year = school.years.filter(ends_on__gt=today).order_by("starts_on").first()
    return year is not None and year.starts_on > today


def _load_enrolments(known: Known, roster: Roster, schools: QuerySet[School]) -> None:
    known.enrolments = _rows(
        EnrolmentRow, Enrolment.objects.filter(school_class__school__in=schools)
    )
    claims = Claim.objects.filter(enrolment__school_class__school__in=schools)
    known.claims = list(_rows(ClaimRow, claims.filter(source=roster.source)).values())
    others = claims.exclude(source=roster.source)
    known.claimed_by_others = set(others.values_list("enrolment", flat=True))


def _load_people(known: Known, roster: Roster, scope: Scope, schools: QuerySet[School]) -> None:
    people = User.objects.filter(district=scope.district)
    known.district_staff = set(people.exclude(role=Role.STUDENT).values_list("pk", flat=True))
    blocks = Block.objects.filter(user__in=people, source=roster.source, marker=F("user__password"))
    if scope.is_one_school:
        if scope.may_transfer and roster.source:
            known.people = _transfers(known, roster, people)
        visitors = Enrolment.objects.filter(school_class__school__in=schools).values("user")
        people = people.filter(Q(school__in=schools) | Q(school=None) | Q(pk__in=visitors))
        known.shared_staff = set(access.teaching_beyond(schools).values_list("user", flat=True))
    known.people |= _rows(PersonRow, people)
    known.blocked = known.people.keys() & blocks.values_list("user", flat=True)


def _transfers(known: Known, roster: Roster, people: QuerySet[User]) -> dict[int, PersonRow]:
    """The district's children whom the roster lists under the same id and name."""
    ids = known.ids.get(("user", f"{roster.source}:{Kind.STUDENT}"), {})
    names = {
        ids[each.key]: sort_key(tidy(f"{each.given_name} {each.family_name}"))
        for each in roster.people
        if each.kind == Kind.STUDENT and each.key in ids and not each.gone
    }
    return {
        pk: row
        for pks in batches(names)
        for pk, row in _rows(PersonRow, people.filter(pk__in=pks)).items()
        if sort_key(row.name) == names[pk]
    }


def _load_attendance(known: Known, roster: Roster, scope: Scope) -> None:
    is_listed = Exists(Claim.objects.filter(enrolment=OuterRef("pk"), source=roster.source))
    enrolments = Enrolment.objects.filter(
        Q(role=Role.TEACHER) | Q(is_listed),
        school_class__school__district=scope.district,
        school_class__archived_at=None,
    )
    rows = enrolments.order_by("pk").values_list("user", "school_class__school", "ends_on")
    for pk, school_pk, ends_on in rows.iterator():
        theirs, school = known.attends.get(pk, ()), known.schools.get(school_pk)
        if not school or school_pk in theirs:
            continue
        if ends_on is None or ends_on > known.today_in[school.time_zone]:
            known.attends[pk] = (*theirs, school_pk)


def _load_ids(known: Known, roster: Roster, scope: Scope) -> None:
    ours = ExternalId.objects.filter(
        district=scope.district, source__startswith=roster.source or LIST
    )
    ids: defaultdict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for target in TARGETS:
        rows = ours.exclude(**{target: None}).order_by("pk").values_list("source", "value", target)
        for source, value, pk in rows.iterator():
            ids[target, source][value] = pk
    known.ids = dict(ids)
