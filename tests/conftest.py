import pytest

from classroom.people.models import Role
from tests import factories


@pytest.fixture
def school(db):
    return factories.make_school()


@pytest.fixture
def teacher(school):
    return factories.make_staff(school)


@pytest.fixture
def colleague(school):
    """Teaches at the same school, but not `school_class`."""
    return factories.make_staff(school, "Colin Marsh")


@pytest.fixture
def outsider(db):
    """Administers a school in another district."""
    return factories.make_staff(
        factories.make_school("Riverside"), "Olga Stone", Role.ADMINISTRATOR
    )


@pytest.fixture
def administrator(school):
    return factories.make_staff(school, "Ada Field", Role.ADMINISTRATOR)


@pytest.fixture
def school_class(school, teacher):
    return factories.make_class(school, teacher)


@pytest.fixture
def ana(school_class):
    return factories.make_student(school_class, "Ana Ruiz")


@pytest.fixture
def ben(school_class):
    return factories.make_student(school_class, "Ben Okafor")
