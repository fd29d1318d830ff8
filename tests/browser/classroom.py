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

REDEAL = """
import itertools
from games import codec
from games.engine import Entrant, Setup
from games.snap.equations import can_make
round_ = Round.objects.latest("pk")
game, state = round_.load()
seats = tuple(Entrant(player.bot) for player in state.players)
for seed in map(str, itertools.count()):
    state = game.rules.start(Setup(state.options, seats, seed))
    deck = state.deck
    hands = [deck.values(player.hand) for player in state.players[:{children}]]
    targets = [deck.targets[state.target_of(seat)] for seat in range({children})]
    able = all(can_make(*pair, deck.wild_values) for pair in zip(hands, targets))
    fresh = deck.targets[state.targets[0]] != targets[0]
    if able and fresh and [hand.count(None) for hand in hands] == [{wild}] + [0] * ({children} - 1):
        break
Round.objects.filter(pk=round_.pk).update(seed=seed, state=codec.to_json(state))
"""

SKIP_TO_LAY_DOWN = """
from dataclasses import replace
from games import codec
from games.arithmetic.hands import Card
from games.arithmetic.state import Phase
round_ = Round.objects.latest("pk")
state = replace(round_.load()[1], phase=Phase.LAY_DOWN)
state = state.with_player(0, hand=tuple(map(Card.parse, {hand!r}.split())), carried={carried})
Round.objects.filter(pk=round_.pk).update(state=codec.to_json(state))
"""


def make_class(server, *names):
    return [SignInCard(*card) for card in json.loads(server.shell(MAKE_CLASS.format(names=names)))]


def open_session(server, game, *, rounds=1, table_size=2, play_as="alone", **options):
    settings = {"game": game, "rounds": rounds, "table_size": table_size, "play_as": play_as}
    server.shell(OPEN_SESSION.format(settings=settings | {"options": options}))


def sit_down(game, *children):
    for child in children:
        child.sit_down(game)
    for child in children:
        child.page.wait_for_selector(".hand")


def seat_children(server, new_page, game, *, site=None, **settings):
    """Ana and Ben, signed in and playing at one table. Ana comes by way of `site`, if given."""
    children = [Child(new_page(), card) for card in make_class(server, "Ana Ruiz", "Ben Okafor")]
    open_session(server, game, **settings)
    for child, address in zip(children, (site or server.url, server.url), strict=True):
        child.sign_in(address)
    sit_down(game, *children)
    return children


def redeal_snap(server, *children, wild=False):
    """Before any move, change to a deal in which every child can make the target."""
    _rig(server, REDEAL.format(children=len(children), wild=wild), children)


def skip_to_lay_down(server, child, hand, carried):
    """Go straight to ArithmeTic's lay-down, with this hand and running total in the first seat."""
    _rig(server, SKIP_TO_LAY_DOWN.format(hand=hand, carried=carried), [child])


def _rig(server, code, children):
    server.shell(code)
    for child in children:
        child.page.reload()
        child.page.wait_for_selector("#table[data-connected]")
