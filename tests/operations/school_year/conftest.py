import pytest

from tests import factories
from tests.people.conftest import clock, district_administrator, published, signed_in
from tests.play.conftest import same_deals_every_run

__all__ = ["clock", "district_administrator", "published", "same_deals_every_run", "signed_in"]


@pytest.fixture
def foxes(school, colleague):
    """A class in the same school that `teacher` can't see."""
    return factories.make_class(school, colleague, name="Foxes")
