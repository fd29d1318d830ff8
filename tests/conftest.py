import functools
import secrets
import shutil
from urllib.parse import urlsplit

import psycopg
import pytest

from classroom.people.models import Role
from tests import factories, installs, services
from tests.servers import Server

pytest_plugins = ["pytester", "tests.suites"]


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    template = Server(tmp_path_factory.mktemp("migrated"))
    template.run("migrate").check_returncode()
    return template.data_dir / "tallyhand.sqlite3"


@pytest.fixture
def server(tmp_path, migrated_database):
    """A running `tallyhand serve` with no data yet."""
    fresh = Server(tmp_path / "server")
    fresh.data_dir.mkdir(mode=0o700)
    shutil.copy(migrated_database, fresh.data_dir)
    with fresh as running:
        yield running


@pytest.fixture(scope="session")
def install_tallyhand(tmp_path_factory):
    # Cached here because pytest remakes a parametrised fixture whenever its parameter changes.
    return functools.cache(lambda way: installs.install(way, tmp_path_factory.mktemp(way)))


@pytest.fixture(params=["wheel", "git"])
def installed_tallyhand(request, install_tallyhand):
    """A `tallyhand` installed outside the checkout. Pass it to `Server` as `executable`."""
    return install_tallyhand(request.param)


@pytest.fixture(scope="session")
def postgres_server():
    try:
        with services.postgres_server() as url:
            yield url
    except services.Unavailable as reason:
        pytest.skip(str(reason))


@pytest.fixture
def postgres_url(postgres_server):
    """An empty PostgreSQL database, for a `Server`'s DATABASE_URL."""
    name = f"tallyhand_{secrets.token_hex(6)}"
    with psycopg.connect(postgres_server, autocommit=True) as link:
        link.execute(f"CREATE DATABASE {name}")
        yield urlsplit(postgres_server)._replace(path=f"/{name}").geturl()
        link.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


@pytest.fixture
def redis_url():
    """An empty Redis, for a `Server`'s CELERY_BROKER_URL."""
    try:
        with services.redis_server() as url:
            yield url
    except services.Unavailable as reason:
        pytest.skip(str(reason))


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
