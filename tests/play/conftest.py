import itertools

import pytest

from classroom.play import referee
from tests import factories


@pytest.fixture(autouse=True)
def same_deals_every_run(monkeypatch):
    seeds = itertools.count()
    monkeypatch.setattr(referee, "new_seed", lambda: f"secret-seed-{next(seeds)}")


@pytest.fixture
def six(school_class):
    return [factories.make_student(school_class, f"Child{n} Test") for n in range(6)]
