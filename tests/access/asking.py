"""One request as one visitor, with everything that it did noted and then undone."""

import asyncio
import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from asgiref.sync import async_to_sync
from django.contrib.messages import get_messages
from django.db import connection, transaction
from django.urls import Resolver404, resolve, reverse

from classroom.asgi import application
from classroom.play.live.sockets import NOT_ADMITTED

WRITE = re.compile(r'\s*(INSERT|UPDATE|DELETE)\b[^"]*"(\w+)"')
PATIENCE_SECONDS = 60


@dataclass
class Answer:
    status: int = 0
    text: str = ""  # all that the visitor is told, now or on their next page
    leads_to: str = ""
    changed: set = field(default_factory=set)  # tables

    def __str__(self):
        return f"{self.status} {self.leads_to}".strip()


def ask(client, route, method, values, form):
    answer, cookies = Answer(), deepcopy(client.cookies)
    with _undone(answer.changed):
        if route.protocol == "page":
            _fetch(answer, client, method, reverse(route.name, kwargs=values), form)
        else:
            path = re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values[found[1]]), route.pattern)
            async_to_sync(_connect)(answer, _scope(route.protocol, method, path, cookies))
    client.cookies = cookies
    return answer


@contextmanager
def _undone(changed):
    def note_writes(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if (write := WRITE.match(sql)) and (write[1] == "INSERT" or context["cursor"].rowcount):
            changed.add(write[2])
        return result

    with transaction.atomic(), connection.execute_wrapper(note_writes):
        yield
        transaction.set_rollback(True)
    changed.discard("django_session")  # any request may note that its sender is still there


def _fetch(answer, client, method, path, form):
    response = client.post(path, form) if method == "POST" else client.get(path)
    told = [response.getvalue().decode(errors="replace"), *response.headers.values()]
    answer.status = response.status_code
    answer.text = " ".join([*told, *map(str, get_messages(response.wsgi_request))])
    if address := response.get("Location") or response.get("HX-Redirect"):
        try:
            answer.leads_to = resolve(urlsplit(address).path).view_name
        except Resolver404:
            answer.leads_to = address


def _scope(protocol, method, path, cookies):
    cookie = "; ".join(f"{name}={morsel.coded_value}" for name, morsel in cookies.items())
    headers = {"host": "testserver", "origin": "http://testserver", "cookie": cookie}
    return {
        "type": protocol,
        "method": method,
        "path": f"/{path}",
        "query_string": b"",
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }


async def _connect(answer, scope):
    """Hangs up once anything is shown. A socket's outcome is put as an HTTP status."""
    is_socket, inbox = scope["type"] == "websocket", asyncio.Queue()
    inbox.put_nowait({"type": "websocket.connect" if is_socket else "http.request"})

    async def send(message):
        match message["type"]:
            case "http.response.start":
                answer.status = message["status"]
            case "http.response.body":
                answer.text += message["body"].decode()
            case "websocket.send":
                answer.status, answer.text = 200, answer.text + message["text"]
                inbox.put_nowait({"type": "websocket.disconnect", "code": 1000})
            case "websocket.close":
                code = message.get("code", NOT_ADMITTED)
                answer.status = answer.status or (401 if code == NOT_ADMITTED else code)
                inbox.put_nowait({"type": "websocket.disconnect", "code": code})

    await asyncio.wait_for(application(scope, inbox.get, send), PATIENCE_SECONDS)
