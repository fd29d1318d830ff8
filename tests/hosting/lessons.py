"""Steps for the tests of the board, the projector and substitutes' links."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from django.urls import reverse

from classroom.play import flow, seating
from classroom.play.models import Attempt
from games import codec
from games.arithmetic.state import Phase
from tests.play.tables import assign, company
from tests.reports.pages import read

FROM_SCRIPT = {"HX-Request": "true"}


class Room:
    """A class of six, whose teacher is signed in, on a clock that the test moves."""

    def __init__(self, client, school_class, children):
        self.client, self.school_class, self.children = client, school_class, children
        self.now = datetime(2030, 3, 5, 10, 0, tzinfo=UTC)

    def open(self, *devices, game="arithmetic", rounds=3, start=True, **settings):
        self.session = assign(self.school_class, game, rounds=rounds, **settings)
        self.come(*devices)
        if start:
            seating.start_waiting(self.session.pk, self.now)
        return self.session

    def come(self, *devices):
        for device in devices:
            seating.arrive(company(device), self.session.pk, self.now)

    def wait(self, *, but_for=(), **amount):
        """Time passes with every screen open, but for these children's."""
        self.now += timedelta(**amount)
        self.session.arrivals.exclude(student__in=but_for).update(seen_at=self.now)

    def url(self, name, *about):
        return reverse(f"hosting:{name}", args=[self.session.pk, *(each.pk for each in about)])

    def page(self, name="board", *about):
        return read(self.client.get(self.url(name, *about)))

    def note(self, name):
        return self.page().one("data-child", name).one("data-note").text

    def press(self, words, page=None):
        """Press a button as the board's script does, and return what comes back."""
        return self.send(button(page or self.page(), words))

    def send(self, pressed):
        attributes = pressed.attributes
        data = {attributes["name"]: attributes["value"]} if "name" in attributes else {}
        return read(self.client.post(attributes["formaction"], data, headers=FROM_SCRIPT))

    def arrival(self, child):
        return self.session.arrivals.get(student=child)

    def round(self, number=1):
        return flow.latest_round(self.session.tables.get(number=number).pk)

    def end_the_turns(self):
        """Take the first table to ArithmeTic's lay-down."""
        round_ = self.round()
        round_.state = codec.to_json(replace(round_.load()[1], phase=Phase.LAY_DOWN))
        round_.save()

    def answer(self, child, marks, **fields):
        """Attempts made just now, from a string such as "✓✗✗"."""
        for mark in marks:
            Attempt.objects.create(
                **{"first_try": True, **fields},
                student=child,
                school_class=self.school_class,
                assignment=self.session,
                step="group",
                sum="7 + 4",
                said=11 if mark == "✓" else 12,
                correct=mark == "✓",
                took_ms=3000,
                made_at=self.now,
            )


def buttons(element):
    return [each.text for each in element.all("type", "submit")]


def button(element, words):
    return next(each for each in element.all("type", "submit") if each.text == words)
