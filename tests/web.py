"""Plain HTTP requests to a `Server`, with no proxy, cookies or redirects in between."""

from contextlib import closing
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection
from http.cookies import SimpleCookie

from tests.servers import PATIENCE_SECONDS


@dataclass
class Reply:
    status: int
    headers: Message
    body: bytes

    @property
    def cookies(self):
        jar = SimpleCookie()
        for header in self.headers.get_all("Set-Cookie", []):
            jar.load(header)
        return jar


def fetch(server, path, headers=None, *, method="GET", body=None, address="127.0.0.1"):
    with closing(HTTPConnection(address, server.port, timeout=PATIENCE_SECONDS)) as link:
        link.request(method, path, body, headers or {})
        response = link.getresponse()
        return Reply(response.status, response.headers, response.read())
