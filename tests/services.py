"""Throwaway PostgreSQL and Redis servers, on loopback.

`python -m tests.services COMMAND...` runs a command with DATABASE_URL set to such a PostgreSQL.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers import free_port, in_ci, wait_until


class Unavailable(Exception):
    """This machine lacks the server, so its tests are skipped."""


@contextmanager
def postgres_server():
    """The URL of a server on which the tests may make databases."""
    if chosen := os.environ.get("TALLYHAND_TEST_POSTGRES"):
        yield chosen
        return
    programs = find_postgres()
    with tempfile.TemporaryDirectory(prefix="tallyhand-postgres-") as folder:
        account = _unprivileged_account(folder)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", f"{folder}/data", *arguments]
            result = subprocess.run(command, cwd=folder, capture_output=True, text=True, **account)
            if result.returncode:
                raise RuntimeError(f"{program} failed:\n{result.stdout}{result.stderr}")

        port = free_port()
        options = f"-p {port} -h 127.0.0.1 -c unix_socket_directories='' -c fsync=off"
        run("initdb", "--username=postgres", "--auth=trust", "-E", "UTF8", "--no-locale", "-N")
        run("pg_ctl", "start", "--wait", "--log", f"{folder}/log", "--options", options)
        try:
            yield f"postgres://postgres@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def find_postgres():
    """The folder of PostgreSQL's server programs, which Debian keeps off the PATH."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    if found := sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return found[-1].parent
    raise Unavailable("No PostgreSQL: install it, or set TALLYHAND_TEST_POSTGRES to a URL.")


def _unprivileged_account(folder):
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    shutil.chown(folder, "nobody")
    return {"user": "nobody", "extra_groups": []}


@contextmanager
def redis_server():
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if program is None:
        raise Unavailable("No Redis: install redis-server.")
    port = free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with (
        tempfile.TemporaryDirectory(prefix="tallyhand-redis-") as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process,
    ):
        try:
            wait_until(lambda: _is_listening(port), "Redis")
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            process.terminate()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def run_on_postgres(command):
    try:
        with postgres_server() as url:
            return subprocess.call(command, env={**os.environ, "DATABASE_URL": url})
    except Unavailable as reason:
        print(f"SKIPPED the database tests on PostgreSQL. {reason}")
        return 1 if in_ci() else 0


if __name__ == "__main__":
    sys.exit(run_on_postgres(sys.argv[1:]))
