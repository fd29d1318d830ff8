"""The guards that CI relies on can fail."""

import pytest
from grimp import ImportGraph

from tests.import_contracts import StandardLibraryOnly
from tests.servers import CHECKOUT


@pytest.fixture
def run_suite(pytester, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
    return lambda *flags: pytester.runpytest_subprocess("-p", "tests.suites", *flags)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ci", "outcomes"), [("", {"skipped": 2}), ("true", {"failed": 1, "errors": 1})]
)
def test_a_skip_is_a_failure_only_in_ci(pytester, run_suite, monkeypatch, ci, outcomes):
    monkeypatch.setenv("CI", ci)
    pytester.makepyfile(
        test_one="import pytest\ndef test_one(): pytest.skip('no browser')",
        test_module="import pytest\npytest.importorskip('no_such_module')",
    )

    run_suite("--continue-on-collection-errors").assert_outcomes(**outcomes)


@pytest.mark.slow
def test_database_tests_are_marked_however_they_ask_for_it(pytester, run_suite):
    pytester.makepyfile(
        """
        import pytest

        @pytest.fixture
        def school(db): ...

        def test_fixture(school): ...
        @pytest.mark.django_db
        def test_marker(): ...
        def test_neither(): ...
        """
    )

    listing = run_suite("--collect-only", "-q", "--disable-warnings", "-m", "database").outlines

    assert [line.split("::")[1] for line in listing if ".py::" in line] == [
        "test_fixture",
        "test_marker",
    ]


def test_the_import_contract_names_each_stray_import():
    graph = ImportGraph()
    graph.add_module("scoring")
    for imported in ("fractions", "scoring.skills", "games.sums", "games.engine", "django"):
        graph.add_import(importer="scoring.grades", imported=imported)
    contract = StandardLibraryOnly("", {}, {"package": "scoring", "also": ["games.sums"]})

    check = contract.check(graph, verbose=False)

    assert not check.kept
    assert check.metadata["strays"] == [
        "scoring.grades -> django",
        "scoring.grades -> games.engine",
    ]
