from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.hosting import substitutes
from classroom.hosting.access import LINKS_HELD
from classroom.play import seating
from tests import factories
from tests.play.tables import assign, company
from tests.reports.pages import read

NAMES = ["Ana", "Ben", "Cai", "Dev", "Eve", "Fay", "Gus", "Hal"]


class Lobby:
    """A session's lobby as one person uses it. A press carries what they last looked at."""

    def __init__(self, assignment, client, children):
        self.assignment, self.client, self.children = assignment, client, children
        self.token = ""

    def used_by(self, user):
        client = Client()
        client.force_login(user)
        return Lobby(self.assignment, client, self.children)

    def for_a_substitute(self, teacher):
        link, _ = substitutes.make_link(self.assignment, teacher, teacher.school.today(), uuid4())
        client = Client()
        session = client.session
        session[LINKS_HELD] = [link.token_digest]
        session.save()
        return Lobby(self.assignment, client, self.children)

    def url(self, name="lobby", *args):
        return reverse(f"hosting:{name}", args=[self.assignment.pk, *args])

    def come(self, *devices):
        for device in devices:
            sharers = [self.children[name] for name in company(device)]
            seating.arrive(sharers, self.assignment.pk, timezone.now())

    def drop_off(self, name):
        arrival = self.assignment.arrivals.filter(student=self.children[name])
        arrival.update(seen_at=timezone.now() - timedelta(minutes=1))

    def look(self):
        page = read(self.client.get(self.url()))
        self.token = page.one("name", "tables").attributes["value"]
        return page

    def shown(self):
        """Each table's seats, as sets of names."""
        return {
            int(table.attributes["data-table"]): {
                frozenset(link.text.split()[0] for link in seat.all("href"))
                for seat in table.all("data-seat")
            }
            for table in self.look().all("data-table")
        }

    def seated(self):
        seats = {}
        for one in self.assignment.arrivals.seated():
            table = seats.setdefault(one.table.number, {})
            table.setdefault(one.seat_number, set()).add(one.student.given_name)
        return {number: set(map(frozenset, table.values())) for number, table in seats.items()}

    def notes(self):
        return self.look().one("id", "private").texts("data-note")

    def press(self, name, *args, **data):
        """Returns what they are told."""
        reply = self.client.post(self.url(name, *args), {"tables": self.token} | data, follow=True)
        assert reply.status_code == 200
        self.assignment.refresh_from_db()
        return " ".join(map(str, reply.context.get("answers") or reply.context["messages"]))

    def move(self, name, to, teammate=None):
        self.look()
        to = f"{to}-{self.children[teammate].pk}" if teammate else to
        return self.press("lobby_place", self.children[name].pk, to=to)

    def keep_apart(self, one, other):
        return self.press("lobby", one=self.children[one].pk, other=self.children[other].pk)


@pytest.fixture
def children(school_class):
    return {name: factories.make_student(school_class, name) for name in NAMES}


@pytest.fixture
def open_lobby(school_class, teacher, children):
    def opened(grouping="random", *, own=None, **settings):
        assignment = assign(
            school_class,
            grouping=grouping,
            own_options={children[name]: changes for name, changes in (own or {}).items()},
            **{"table_size": 4, "rounds": 3} | settings,
        )
        return Lobby(assignment, None, children).used_by(teacher)

    return opened
