"""The real ASGI application on a real port, in this process and on the test's database."""

import json
import re
import socket
import threading
from contextlib import contextmanager

import uvicorn
from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

from classroom.asgi import application
from tests.servers import wait_until

PATIENCE_SECONDS = 60


@contextmanager
def serving():
    """Yields the host and port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(application, lifespan="off", log_config=None))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            wait_until(lambda: server.started, "the server")
            yield f"127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


class Screen:
    """A browser's socket, and the regions that it has been sent."""

    def __init__(self, host, assignment, student=None, *, origin=""):
        self.client = Client()
        cookie = ""
        if student:
            self.client.force_login(student)
            cookie = f"{settings.SESSION_COOKIE_NAME}={self.client.session.session_key}"
        self.regions = {}
        self.socket = connect(
            f"ws://{host}/play/{assignment.pk}/socket/",
            origin=f"http://{host}" if origin == "" else origin,
            additional_headers={"Cookie": cookie},
            proxy=None,
        ).__enter__()

    def read(self):
        """The names of the regions in the next message."""
        _, *parts = re.split(
            r'<div id="(\w+)" hx-swap-oob="innerHTML"', self.socket.recv(PATIENCE_SECONDS)
        )
        self.regions.update(zip(parts[::2], parts[1::2], strict=True))
        return set(parts[::2])

    def until(self, region, text=""):
        while region not in self.regions or text not in self.regions[region]:
            self.read()
        return self.regions[region]

    def send(self, message):
        """The reason for refusing it, or "" if it was accepted."""
        self.regions.pop("reply", None)
        self.socket.send(json.dumps(message) if isinstance(message, dict) else message)
        return re.search(r'data-refused="(\w*)"', self.until("reply"))[1]
