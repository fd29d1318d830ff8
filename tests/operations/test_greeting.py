import socket
from types import SimpleNamespace

import psutil
import pytest

from classroom.operations import greeting


@pytest.fixture
def interfaces(monkeypatch):
    def pretend(down=(), **addresses):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in addresses.items()
        }
        statuses = {name: SimpleNamespace(isup=name not in down) for name in addresses}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: statuses)

    return pretend


def greet(*, lan):
    return "\n".join(greeting.lines(8000, lan=lan, ways_in=[]))


def test_children_are_given_only_addresses_that_they_could_reach(db, interfaces):
    interfaces(
        lo="127.0.0.1",
        docker0="203.0.113.1",
        eth0="203.0.113.2",
        eth1="169.254.0.3",
        wlan0="192.0.2.7",
        down=["eth0"],
    )

    assert greeting.site_urls(8000, lan=True) == ["http://192.0.2.7:8000"]
    assert "Children go to http://192.0.2.7:8000/join/" in greet(lan=True)
    assert "192.0.2.7" not in greet(lan=False)


def test_lan_without_a_network_says_so(db, interfaces):
    interfaces(lo="127.0.0.1")

    assert "no network address" in greet(lan=True)


def test_the_public_url_is_preferred_to_any_address(db, interfaces, settings):
    interfaces(wlan0="192.0.2.7")
    settings.PUBLIC_URL = "http://maths.school.test"

    assert "Children go to http://maths.school.test/join/" in greet(lan=True)
    assert "192.0.2.7" not in greet(lan=True)


def test_there_is_no_setup_link_once_there_is_an_administrator(request, db):
    assert "one-time link" in greet(lan=False)

    request.getfixturevalue("administrator")

    assert "one-time link" not in greet(lan=False)
