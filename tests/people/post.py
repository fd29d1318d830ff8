"""A real SMTP server on this computer, which keeps what it is sent."""

import re
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from classroom.people import tasks
from tests.servers import PATIENCE_SECONDS, free_port

SITE = "https://maths.school.example"
SENDER = "maths@school.example"


class PostOffice:
    def __init__(self, **options):
        self.port, self.options = free_port(), options
        self.letters, self.refused = [], {}
        self.objects_to_links = False
        self.controller = None

    def open(self):
        self.controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            server_hostname="mail.test",
            ready_timeout=PATIENCE_SECONDS,
            **self.options,
        )
        self.controller.start()
        return self

    def close(self, *exception):
        if self.controller:
            self.controller.stop()
            self.controller = None

    __enter__, __exit__ = open, close

    def collect(self):
        """Run the worker's task, and take what has arrived."""
        tasks.send_mail()
        arrived, self.letters = self.letters, []
        return arrived

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refused:
            return self.refused[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        letter = message_from_bytes(envelope.content, policy=policy.default)
        if self.objects_to_links:
            return f"554 Looks like spam: {link_in(letter)}"
        self.letters.append(letter)
        return "250 OK"


def link_in(letter):
    return re.search(r"\S+/password/\S+", letter.get_content())[0]


def path_in(letter):
    return link_in(letter).removeprefix(SITE)
