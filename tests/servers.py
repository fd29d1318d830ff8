"""The real `tallyhand` command, run as a separate process on a data folder of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from classroom.environment import DEMO_VARIABLE, OUTSIDE_SERVICES

CHECKOUT = Path(__file__).resolve().parent.parent
READY = "Press Ctrl-C to stop."
PATIENCE_SECONDS = 180
NOT_INHERITED = {*OUTSIDE_SERVICES, DEMO_VARIABLE, "DJANGO_SETTINGS_MODULE", "PYTHONPATH"}
# Or each of hundreds of processes would compile everything again.
NOT_INHERITED.add("PYTHONDONTWRITEBYTECODE")


def in_ci():
    return os.environ.get("CI", "").lower() in ("true", "1")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def clean_environment():
    return {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}


def wait_until(condition, what):
    """Return the condition's first true value. The limit only keeps a failure from hanging."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(0.05)
    return result


class Server:
    """`tallyhand serve`, on SQLite unless `env` says otherwise. Start it directly or by `with`.

    Its data and log go in `folder`. A restart keeps the port and the data.
    """

    def __init__(self, folder, *flags, env=None, executable=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self.folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.flags = flags
        self.process = None
        self._env = env or {}
        self._command = [executable] if executable else [sys.executable, CHECKOUT / "manage.py"]
        self._log = self.folder / "serve.log"

    @property
    def output(self):
        """Everything that the server and its worker have printed since the last start."""
        return self._log.read_text()

    def start(self):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*self._command, "serve", "--port", str(self.port), *self.flags],
                stdout=log,
                stderr=subprocess.STDOUT,
                **self._surroundings(),
            )
        try:
            wait_until(lambda: READY in self.output or self.process.poll() is not None, "serve")
        except BaseException:
            self.kill()
            raise
        if self.process.poll() is not None:
            raise RuntimeError(f"serve ended with status {self.process.returncode}:\n{self.output}")
        return self

    def stop(self, stop_signal=signal.SIGTERM):
        """Stop it as a service manager would, and return its exit status."""
        if self.process is None:
            return None
        self.process.send_signal(stop_signal)
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments, **env):
        """Run another `tallyhand` command on the same data, to its end."""
        return subprocess.run(
            [*self._command, *arguments],
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            **self._surroundings(**env),
        )

    def shell(self, code):
        """Run Python on this server's data, with the models imported, and return its output."""
        demo = {DEMO_VARIABLE: "1"} if "--demo" in self.flags else {}
        result = self.run("shell", "--verbosity=0", "--command", code, **demo)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def _surroundings(self, **extra):
        env = {**clean_environment(), "TALLYHAND_DATA_DIR": str(self.data_dir), **self._env}
        return {"cwd": self.folder, "env": env | extra, "stdin": subprocess.DEVNULL}

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        print(self.output)  # pytest shows this if the test failed
