import re

from django.urls import reverse
from django.utils import timezone

from classroom.play import flow
from classroom.play.models import Arrival
from tests import factories
from tests.play.tables import assign


def url(name, assignment):
    return reverse(f"play:{name}", args=[assignment.pk])


def test_home_offers_only_the_childs_open_sessions(client, school, school_class, ana):
    mine, ended = assign(school_class), assign(school_class)
    assign(factories.make_class(school, name="Foxes"))
    flow.end_session(ended.pk, timezone.now())
    client.force_login(ana)
    offered = re.findall(r'formaction="([^"]+)"', client.get(reverse("play:home")).text)
    assert offered == [url("begin", mine)]


def test_a_poll_is_answered_only_when_something_has_changed(client, school_class, ana):
    client.force_login(ana)
    poll = re.search(r'hx-get="([^"]+)"', client.get(reverse("play:home")).text)[1]
    assert client.get(poll).status_code == 204
    assign(school_class, "snap")
    changed = client.get(poll).text
    assert "Snap It Up" in changed
    assert "<html" not in changed


def test_pressing_play_seats_the_child_once(client, school_class, ana, ben):
    assignment = assign(school_class)
    client.force_login(ana)
    assert client.get(url("table", assignment)).url == reverse("play:home")
    for _ in range(2):
        assert "Waiting for friends" in client.post(url("arrive", assignment), follow=True).text
    assert Arrival.objects.count() == 1


def test_another_classs_child_gets_a_404(client, school, school_class):
    assignment = assign(school_class)
    client.force_login(factories.make_student(factories.make_class(school, name="Foxes"), "Fay"))
    assert client.post(url("arrive", assignment)).status_code == 404
    assert client.get(url("table", assignment)).status_code == 404
