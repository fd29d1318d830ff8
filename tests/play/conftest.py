import itertools

import pytest

from classroom.play import referee


@pytest.fixture(autouse=True)
def same_deals_every_run(monkeypatch):
    seeds = itertools.count()
    monkeypatch.setattr(referee, "new_seed", lambda: f"secret-seed-{next(seeds)}")
