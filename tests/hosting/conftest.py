import itertools

import pytest
from django.utils import timezone

from classroom.play import referee
from tests import factories
from tests.hosting.lessons import Room

NAMES = ["Cleo Park", "Dev Shah", "Eli Moss", "Fay Lund"]


@pytest.fixture
def room(client, monkeypatch, teacher, school_class, ana, ben):
    others = [factories.make_student(school_class, name) for name in NAMES]
    room, seeds = Room(client, school_class, [ana, ben, *others]), itertools.count()
    monkeypatch.setattr(timezone, "now", lambda: room.now)
    monkeypatch.setattr(referee, "new_seed", lambda: f"seed-{next(seeds)}")
    client.force_login(teacher)
    return room
