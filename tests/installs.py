"""Installs Tallyhand away from the checkout, in the two ways that a school might."""

import shutil
import subprocess
import sys

import pytest

from tests.servers import CHECKOUT, clean_environment

CONSTRAINTS = CHECKOUT / "constraints.txt"


def run(*command, cwd):
    env = {name: value for name, value in clean_environment().items() if name[:4] != "GIT_"}
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy_checkout(destination):
    """Commit the working tree's files to a new repository, so uncommitted work is tested too."""
    if not (shutil.which("git") and (CHECKOUT / ".git").exists()):
        pytest.skip("No git: these tests need it, and a clone rather than a download.")
    listing = run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=CHECKOUT)
    for name in filter(None, listing.split("\0")):
        if (CHECKOUT / name).is_file():
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, destination / name)
    author = ["-c", "user.name=Tests", "-c", "user.email=tests@school.example"]
    run("git", "init", cwd=destination)
    run("git", "add", ".", cwd=destination)
    run("git", *author, "commit", "--no-gpg-sign", "--no-verify", "-m", "Copy", cwd=destination)
    return destination


def install(way, folder):
    """Return the `tallyhand` executable of a new virtual environment."""
    source = copy_checkout(folder / "source")
    if way == "wheel":
        # With no flags, the wheel is built from the source archive, which proves that one too.
        run(sys.executable, "-m", "build", "--outdir", folder / "dist", source, cwd=folder)
        [requirement] = (folder / "dist").glob("*.whl")
    else:
        requirement = f"git+{source.as_uri()}"
    programs = folder / "venv" / "bin"
    run(sys.executable, "-m", "venv", folder / "venv", cwd=folder)
    run(programs / "pip", "install", "--no-compile", "-c", CONSTRAINTS, requirement, cwd=folder)
    shutil.rmtree(source)  # nothing installed may lean on it
    return programs / "tallyhand"
