"""The port that `serve` listens on, and the addresses at which it can be reached."""

import errno
import socket
from ipaddress import IPv4Address

import psutil

from classroom.problems import SetupProblem

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
# Bridges for containers and virtual machines, which no child's device can reach.
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "podman", "lxdbr")


def parse_port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and 1 <= int(text) <= 65535):
        raise SetupProblem(f"The port must be a number from 1 to 65535, not {text!r}.")
    return int(text)


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server((EVERY_ADDRESS if lan else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sentence = f"Port {port} is already in use: stop what is using it, or choose another"
        elif error.errno == errno.EACCES:
            sentence = f"This user may not listen on port {port}: choose one above 1023"
        else:
            sentence = f"Cannot listen on port {port} ({error.strerror}): choose another"
        raise SetupProblem(f"{sentence} with --port.") from None


def lan_addresses() -> list[str]:
    """This machine's addresses, read from its network interfaces without sending anything."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    addresses = [
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        if name in up and not name.startswith(VIRTUAL_INTERFACES)
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    return [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
