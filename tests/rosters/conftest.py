import pytest

from classroom.rosters import apply
from classroom.rosters.scope import Scope
from tests.rosters.files import everything


@pytest.fixture
def bring_in(school):
    """Applies a roster, and holds every test to "importing twice changes nothing"."""

    def run(roster, *, consent=True, **scope):
        scope = Scope(school.district, **scope)
        plan = apply.apply(roster, scope, consent=consent)
        once = everything()
        again = apply.apply(roster, scope)
        assert (again.changes, again.size) == ([], 0)
        assert everything() == once
        return plan

    return run
