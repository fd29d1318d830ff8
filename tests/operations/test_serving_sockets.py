"""How `serve` treats a child's live socket."""

import signal
from contextlib import contextmanager

import pytest
from websockets import CloseCode, ConnectionClosed
from websockets.sync.client import connect

from tests.servers import PATIENCE_SECONDS, Server

pytestmark = pytest.mark.slow

SEAT_A_CHILD = """
from django.test import Client
from django.utils import timezone
from classroom.people import idle
from classroom.play import seating
from tests import factories
from tests.play.tables import assign

school = factories.make_school()
owls = factories.make_class(school, factories.make_staff(school))
child, assignment = factories.make_student(owls, "Ana Ruiz"), assign(owls)
seating.arrive([child], assignment.pk, timezone.now())
client = Client()
client.force_login(child)
session = client.session
idle.note_activity(session)
session.save()
print(assignment.pk, session.session_key)
"""


@contextmanager
def open_socket(server, assignment_id, session_key):
    with connect(
        f"ws://127.0.0.1:{server.port}/play/{assignment_id}/socket/",
        origin=server.url,
        additional_headers={"Cookie": f"sessionid={session_key}"},
        proxy=None,
    ) as socket:
        socket.recv(PATIENCE_SECONDS)  # the table, so the child has been admitted
        yield socket


def close_code(socket):
    try:
        while True:
            socket.recv(PATIENCE_SECONDS)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def test_a_huge_message_closes_its_socket_and_ctrl_c_closes_the_rest(tmp_path):
    with Server(tmp_path) as server:
        seat = server.shell(SEAT_A_CHILD).split()
        with open_socket(server, *seat) as greedy, open_socket(server, *seat) as ordinary:
            ordinary.send("x" * 64 * 1024)
            greedy.send("x" * (64 * 1024 + 1))
            assert close_code(greedy) == CloseCode.MESSAGE_TOO_BIG

            assert server.stop(signal.SIGINT) == 0
            assert close_code(ordinary) == CloseCode.SERVICE_RESTART

    assert "Traceback" not in server.output
