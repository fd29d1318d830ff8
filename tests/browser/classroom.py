"""A class made directly on a running server, for tests that start after the teacher's set-up."""

import json

from tests.browser.child import Child
from tests.browser.staff import SignInCard

MAKE_CLASS = """
import json
from tests import factories
from classroom.people.names import short_names
from classroom.people.pictures import pictures_for
school = factories.make_school()
owls = factories.make_class(school, factories.make_staff(school))
children = [factories.make_student(owls, name) for name in {names!r}]
short = short_names(children)
print(json.dumps([
    [short[child.pk], owls.code, [str(picture.label) for picture in pictures_for(child)]]
    for child in children
]))
"""

OPEN_SESSION = """
from classroom.assignments.actions import create_assignment
create_assignment(SchoolClass.objects.get(), User.objects.get(role="teacher"), **{settings!r})
"""


def make_class(server, *names):
    return [SignInCard(*card) for card in json.loads(server.shell(MAKE_CLASS.format(names=names)))]


def open_session(server, game, *, rounds=1, table_size=2, **options):
    settings = {"game": game, "options": options, "rounds": rounds, "table_size": table_size}
    server.shell(OPEN_SESSION.format(settings=settings))


def seat_children(server, new_page, game, *, names=("Ana Ruiz", "Ben Okafor"), **settings):
    """The whole class, signed in and playing at one table."""
    children = [Child(new_page(), card) for card in make_class(server, *names)]
    open_session(server, game, **settings)
    for child in children:
        child.sign_in(server.url)
        child.sit_down(game)
    for child in children:
        child.page.wait_for_selector(".hand")
    return children
