import itertools

import pytest
from django.urls import reverse

from classroom.play import referee
from tests import factories
from tests.reports.pages import read


@pytest.fixture
def report(client, teacher):
    """Opens a report, as the class's teacher unless told otherwise."""

    def open_report(name, *about, user=teacher, **query):
        client.force_login(user)
        return read(client.get(reverse(f"reports:{name}", args=[it.pk for it in about]), query))

    return open_report


@pytest.fixture
def cleo(school_class):
    return factories.make_student(school_class, "Cleo Park")


@pytest.fixture
def dev(school_class):
    return factories.make_student(school_class, "Dev Shah")


@pytest.fixture(autouse=True)
def same_deals_every_run(monkeypatch):
    seeds = itertools.count()
    monkeypatch.setattr(referee, "new_seed", lambda: f"secret-seed-{next(seeds)}")


@pytest.fixture
def cleo_sits_apart(school_class, ben, cleo):
    """Or, coming last and alone, she would wait for a seat at Ana and Ben's table."""
    school_class.kept_apart.create(first=ben, second=cleo)
