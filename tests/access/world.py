"""The people who ask, and the things that addresses name."""

from datetime import timedelta
from uuid import uuid4

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.hosting import substitutes
from classroom.people import badges, first_start, password_links
from classroom.people.models import Ask, Role, User
from classroom.play import amendments, seating
from classroom.play.models import Attempt
from classroom.rosters import actions as imports
from classroom.single_sign_on.models import Link
from tests import factories
from tests.pad.pads import Pad, signed_in, with_cards
from tests.play.lessons import Classroom
from tests.play.tables import assign

ROLES = (
    "anonymous",
    "code_holder",
    "substitute",
    "child",
    "classmate",
    "other_class_child",
    "teacher",
    "colleague",
    "other_school_teacher",
    "administrator",
    "other_school_administrator",
    "district_administrator",
    "other_district_administrator",
)


class Group:
    """A class in full swing. Each attribute can stand in an address: see rules.txt."""

    def __init__(self, school, name, teacher, co_teacher, *children):
        self.school = school
        self.teacher = factories.make_staff(school, teacher)
        self.co_teacher = factories.make_staff(school, co_teacher)
        self.school_class = factories.make_class(school, self.teacher, self.co_teacher, name=name)
        self.children = [factories.make_student(self.school_class, each) for each in children]
        self.child, self.classmate, self.absentee = self.children
        self._open_sessions()
        self._fill_score_pads()
        self._leave_things_pending()

    def _open_sessions(self):
        here, school_class = self.children[:2], self.school_class
        room = Classroom(school_class, here, score_pad=True)
        self.ended_round = room.round(self.child)
        room.next_round(*here)
        self.lesson, self.round = room.session, room.round(self.child)
        self.table = self.round.table
        self.lobby = assign(school_class, grouping="random")
        for child in here:
            seating.arrive([child], self.lobby.pk, timezone.now())
        self.homework = assign(school_class, way="own", due_at=timezone.now() + timedelta(days=2))

    def _fill_score_pads(self):
        self.cards, self.snap_cards = (
            with_cards(self.school_class),
            with_cards(self.school_class, "snap"),
        )
        Pad(self.cards, self.child).lay_down()
        Pad(self.snap_cards, self.child).claim("3 + 4", 7)
        self.entry, self.snap_entry = (
            self.cards.pad_entries.get(),
            self.snap_cards.pad_entries.get(),
        )
        self.attempt = Attempt.objects.get(pad_entry=self.snap_entry)
        self.voided_entry = self.cards.pad_entries.create(
            student=self.child, typed_up=True, created_at=timezone.now(), finished_at=timezone.now()
        )
        self.amendment = amendments.void(
            self.cards.pk, self.voided_entry, self.teacher, timezone.now()
        )
        self.unused_pad = with_cards(self.school_class)

    def _leave_things_pending(self):
        now, school_class = timezone.now(), self.school_class
        self.archived_class = factories.make_class(
            self.school, self.teacher, name=school_class.name
        )
        self.archived_class.archived_at = now
        self.archived_class.save()
        self.ask = Ask.objects.create(
            student=self.absentee,
            school_class=school_class,
            device=uuid4().hex,
            number=12,
            expires_at=now + timedelta(hours=1),
            seen_at=now,
        )
        self.link, self.substitute_token = self.lend(self.lesson)
        self.password_token = password_links.add_token(self.co_teacher, timedelta(days=1))
        self.sign_on_link = Link.objects.create(
            user=self.child, issuer="https://id.school.test", subject=self.child.pk
        )
        self.roster_import = imports.start(
            self.teacher,
            self.child.full_name.encode(),
            file_name="",
            school=self.school,
            school_class=school_class,
        )

    def lend(self, session):
        return substitutes.make_link(session, self.teacher, self.school.today(), uuid4())

    def value(self, name):
        """What to put in an address: an attribute's id, the usual one's, or a quoted word."""
        if name.startswith('"'):
            return name.strip('"')
        found = getattr(self, USUAL.get(name, name))
        return getattr(found, "pk", found)

    def names(self):
        return _names(*self.children) | {self.school_class.code}

    form_key = uuid4()


USUAL = {
    "school_id": "school",
    "class_id": "school_class",
    "student_id": "child",
    "child_id": "child",
    "other_id": "classmate",
    "user_id": "co_teacher",
    "teacher_id": "co_teacher",
    "assignment_id": "lesson",
    "round_id": "round",
    "table_id": "table",
    "entry_id": "entry",
    "attempt_id": "attempt",
    "amendment_id": "amendment",
    "ask_id": "ask",
    "link_id": "link",
    "import_id": "roster_import",
}


class World:
    """Addresses name what belongs to `ours`. No name here is a word that a page uses anyway."""

    def __init__(self):
        school = factories.make_school("Hillside")
        other_school = factories.make_school("Lakeside", school.district)
        setup_path = first_start.setup_path()
        self.ours = Group(
            school,
            "Owls",
            *("Tessaly Colquhoun", "Corwin Marchetti"),
            *("Anaïs Ruizdael", "Benedek Okafor", "Cleophas Parkhurst"),
        )
        self.ours.setup_token = setup_path.split("/")[-2]
        next_door = Group(school, "Wrens", "Ivo N", "Jo N", "Kit N", "Lu N", "Mo N")
        far = Group(other_school, "Larks", "Nia F", "Oz F", "Pia F", "Rex F", "Sol F")
        self._add_staff_out_of_reach(far.school_class)
        self.neighbours = {
            "other_class_child": next_door,
            "colleague": next_door,
            "other_school_teacher": far,
            "other_school_administrator": far,
        }
        self.people = {
            "child": self.ours.child,
            "classmate": self.ours.classmate,
            "other_class_child": next_door.child,
            "teacher": self.ours.teacher,
            "colleague": next_door.teacher,
            "other_school_teacher": far.teacher,
            "administrator": _administrator(school, "Adaeze Fieldhouse"),
            "other_school_administrator": _administrator(other_school, "Una F"),
            "district_administrator": _administrator(school, "Vi D", of_district=True),
            "other_district_administrator": _administrator(
                factories.make_school("Riverside"), "Wyn R", of_district=True
            ),
        }
        self.clients = {role: signed_in(person) for role, person in self.people.items()}
        self.clients |= {role: Client() for role in ("anonymous", "code_holder", "substitute")}
        for role in ("code_holder", "child", "classmate", "other_class_child"):
            code = self.neighbours.get(role, self.ours).school_class.code
            self.clients[role].post(reverse("people:join_code"), {"code": code})
        for session in (self.ours.lesson, self.ours.lobby):
            _link, token = self.ours.lend(session)
            self.clients["substitute"].get(reverse("hosting:open_link", args=[token]))
        for client in self.clients.values():
            client.raise_request_exception = False
        badge = badges.path_for(self.ours.child, self.ours.school_class).partition("#")[2]
        # Any other POST is of an empty form.
        self.forms = {
            "people:badge": {"badge": badge},
            "people:set_language": {"language": "en", "next": "/play/"},
        }

    def _add_staff_out_of_reach(self, far_class):
        """Those whose accounts would take our school's administrator beyond the school."""
        ours = self.ours
        ours.shared_teacher = factories.make_staff(ours.school, "Xan S")
        factories.enrol(ours.shared_teacher, far_class)
        ours.district_head = _administrator(ours.school, "Yul D", of_district=True)
        ours.shared_link, ours.district_link = (
            Link.objects.create(user=each, issuer="https://id.school.test", subject=each.pk)
            for each in (ours.shared_teacher, ours.district_head)
        )

    def names_but_own(self, role):
        """What no refusal may hold."""
        staff = _names(self.ours.teacher, self.ours.co_teacher, self.people["administrator"])
        own = _names(self.people[role]) if role in self.people else set()
        return (self.ours.names() | staff | {"Owls", "Hillside"}) - own

    def kept_from(self, role):
        """What even a page that they may open doesn't tell them."""
        if role.startswith(("other_school", "other_district")):
            return self.names_but_own(role)
        return self.ours.names() if role in ("anonymous", *self.neighbours) else set()


def _administrator(school, name, *, of_district=False):
    user = factories.make_staff(school, name, Role.ADMINISTRATOR)
    if of_district:
        User.objects.filter(pk=user.pk).update(school=None)
    return user


def _names(*people):
    return {part for one in people for part in (one.given_name, one.family_name, one.email) if part}
