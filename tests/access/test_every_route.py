"""Every route and socket, as every role, against rules.txt."""

from collections import Counter

import pytest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import include, path

from classroom.mail_server import MailServer
from classroom.people import access
from classroom.people.models import SchoolClass, User
from classroom.single_sign_on.providers import Provider
from tests.access.routes import all_routes
from tests.access.rules import read_rules
from tests.access.walk import unmatched, walk
from tests.access.world import ROLES, World
from tests.servers import free_port
from tests.single_sign_on.provider import local_provider

pytestmark = pytest.mark.slow


@pytest.fixture
def world(db, settings, monkeypatch):
    # Channels would close the connection, and with it the test's transaction.
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    # Never reached, since email waits for a commit. Some pages are there only with a mail server.
    settings.MAIL_SERVER = MailServer("smtp", "127.0.0.1", free_port(), "", "", "a@school.example")
    with local_provider() as provider:
        settings.SINGLE_SIGN_ON = {"oidc": Provider("oidc", "ID", provider.issuer, "app", "hush")}
        yield World()


def test_every_route_keeps_to_its_rule_for_every_role(world):
    routes, rules = all_routes(), read_rules(ROLES)
    assert [name for name, n in Counter(each.name for each in routes).items() if n > 1] == []

    faults = [*unmatched(routes, rules), *walk(world, routes, rules)]

    assert not faults, "\n".join(["See tests/access/rules.txt.", *faults])


def unguarded(request, class_id):
    return HttpResponse()


def tells(request, class_id):
    return HttpResponse(SchoolClass.objects.get(pk=class_id).name, status=404)


def writes(request, class_id):
    SchoolClass.objects.filter(pk=class_id).update(grade="3")
    return HttpResponse(status=404)


@access.staff_required
def trusts_the_second_id(request, class_id, student_id):
    access.get_class(request.user, class_id)
    return HttpResponse(User.objects.get(pk=student_id).given_name)


@access.staff_required
def ignores_an_empty_form(request, class_id, student_id):
    access.get_class(request.user, class_id)
    if "grade" in request.POST:
        User.objects.filter(pk=student_id).update(grade=request.POST["grade"])
    return HttpResponse()


@access.staff_required
def acts_and_returns(request, class_id, student_id):
    access.get_class(request.user, class_id)
    get_object_or_404(User, pk=student_id)
    return redirect("people:class", class_id)


FAULTY = [unguarded, tells, writes]
urlpatterns = [
    *(path(f"{view.__name__}/<int:class_id>/", view, name=view.__name__) for view in FAULTY),
    path("trusts/<int:class_id>/<int:student_id>/", trusts_the_second_id, name="trusts"),
    path("ignores/<int:class_id>/<int:student_id>/", ignores_an_empty_form, name="ignores"),
    path("returns/<int:class_id>/<int:student_id>/", acts_and_returns, name="returns"),
    path("forgotten/", unguarded, name="forgotten"),
    path("", include("classroom.urls")),
]


def test_the_walk_finds_each_kind_of_fault(world, settings):
    settings.ROOT_URLCONF = __name__
    table = """
        class_staff = teacher administrator district_administrator
        unguarded  teacher      teacher
        tells      teacher      nobody
        writes     nobody       nobody
        trusts     class_staff  class_staff
        ignores    class_staff  class_staff  only=teacher
        returns    class_staff  class_staff  only=teacher
        removed    anyone       anyone
    """
    routes, rules = all_routes(), read_rules(ROLES, table)

    faults = "\n".join([*unmatched(routes, rules), *walk(world, routes, rules)])

    for expected in (
        "forgotten: has no rule",
        "websocket:play/<int:assignment_id>/socket/: has no rule",
        "removed: has a rule but is no route",
        "unguarded GET: should be refused, but got 200: anonymous",
        "tells GET: should be allowed, but got 404: teacher",
        "tells POST: was told ['Owls']",
        "writes GET: changed ['people_schoolclass']",
        "ignores POST with their own class_id: should be refused, but got 200",
        "returns POST with their own class_id: should be refused, but got 302",
        "trusts GET with their own class_id: was told ['Anaïs']",
    ):
        assert expected in faults
    assert not SchoolClass.objects.filter(grade="3").exists()
