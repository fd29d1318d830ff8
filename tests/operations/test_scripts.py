"""scripts/run, on a fresh clone."""

import subprocess
import sys

import pytest

from tests.installs import copy_checkout
from tests.servers import clean_environment

pytestmark = pytest.mark.slow


@pytest.fixture
def clone(tmp_path):
    return copy_checkout(tmp_path / "a clone")


def run_script(clone, *flags, python=sys.executable):
    env = {**clean_environment(), "PYTHON": str(python), "TALLYHAND_DATA_DIR": ""}
    command = [clone / "scripts/run", *flags]
    return subprocess.run(command, cwd=clone.parent, env=env, capture_output=True, text=True)


def test_it_installs_once_and_again_when_the_pins_change(clone):
    first = run_script(clone, "--help")
    second = run_script(clone, "--help")
    with (clone / "constraints.txt").open("a") as pins:
        pins.write("# changed\n")
    third = run_script(clone, "--help")

    assert ["--lan" in run.stdout for run in (first, second, third)] == [True, True, True]
    assert ["Installing" in run.stderr for run in (first, second, third)] == [True, False, True]
    assert (clone / "data/secret.key").exists()


@pytest.mark.parametrize(
    ("script", "advice"),
    [("exit 1", "needs Python 3.11 or newer"), ('[ "$1" != -m ]', "venv module is missing")],
    ids=["too old", "no venv"],
)
def test_an_unusable_python_gets_one_sentence(clone, tmp_path, script, advice):
    python = tmp_path / "python"
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)

    result = run_script(clone, python=python)

    assert result.returncode == 1
    [sentence] = result.stderr.splitlines()
    assert advice in sentence
