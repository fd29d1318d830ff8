"""Tables to test on, with the cards stacked as a test needs them."""

from dataclasses import replace

import pytest

from games import catalog
from games.arithmetic.hands import DECK, Card
from games.arithmetic.state import Phase
from games.engine import TABLE_MOVES, Actor, Entrant, Move, Refused, Setup
from games.snap.state import Showing

CHILD = Entrant()


def cards(text):
    return tuple(map(Card.parse, text.split()))


class Table:
    """A round, with its log and all the facts that it has yielded."""

    def __init__(self, name, seats=2, seed="test", number=1, version=None, **options):
        self.game = catalog.find(name, version)
        entrants = (CHILD,) * seats if isinstance(seats, int) else tuple(seats)
        self.setup = Setup(self.game.options(options), entrants, seed, number)
        self.state = self.game.rules.start(self.setup)
        self.seats = range(len(entrants))
        self.now = 0
        self.log = []
        self.facts = []

    def apply(self, move):
        self.state, facts = self.game.rules.apply(self.state, move)
        self.now = max(self.now, move.at)
        self.log.append(move)
        self.facts += facts
        return facts

    def play(self, kind, seat=None, **data):
        return self.apply(Move(kind, seat, data, self.now, TABLE_MOVES.get(kind, Actor.PLAYER)))

    def wait(self, ms):
        self.now += ms

    def tick(self):
        """Let the next bot move, or the next time-out happen."""
        return self.apply(self.game.automatic_move(self.state))

    def run_bots(self):
        while self.game.deadline(self.state) is not None:
            self.tick()

    def view(self, seat):
        return self.game.rules.view(self.state, seat)

    def found(self, kind):
        return [fact for fact in self.facts if isinstance(fact, kind)]


def refused(reason):
    return pytest.raises(Refused, match=f"^{reason}$")


class ArithmeticTable(Table):
    def __init__(self, seats=2, hands=(), **settings):
        """`hands` replaces what the first seats were dealt."""
        super().__init__("arithmetic", seats, **settings)
        if hands:
            dealt = [cards(hand) for hand in hands]
            rest = [card for card in DECK if not any(card in hand for hand in dealt)]
            while len(dealt) < len(self.seats):
                dealt.append(tuple(rest.pop() for _ in range(5)))
            for seat, hand in enumerate(dealt):
                self.state = self.state.with_player(seat, hand=hand)
            self.state = replace(self.state, discards=(rest.pop(),), deck=tuple(rest))

    @property
    def phase(self):
        return self.state.phase

    def take_and_throw_back(self):
        seat = self.state.turn
        self.play("take", seat, source="deck")
        self.play("discard", seat, card=str(self.view(seat).taken))

    def skip_turns(self):
        while self.phase is Phase.TURNS:
            self.play("move_on")
        return self

    def lay(self, seat, call="nothing", group=""):
        return self.play("lay_down", seat, cards=group.split(), call=call)

    def answer(self, seat, *numbers):
        """Give these answers in turn, and return the sums that were asked."""
        asked = []
        for said in numbers:
            question = self.view(seat).asking
            asked.append(str(question.sum))
            self.play("answer", seat, question=question.name, said=said)
        return asked

    def answer_rightly(self, seat):
        """Finish the working, and return each step as (name, sum, value)."""
        asked = []
        while self.phase is Phase.WORKING and (question := self.view(seat).asking):
            asked.append((question.step.value, str(question.sum), question.sum.value))
            self.answer(seat, question.sum.value)
        return asked


class SnapTable(Table):
    def __init__(self, seats=2, **settings):
        super().__init__("snap", seats, **settings)

    def hand(self, seat):
        return [card.value for card in self.view(seat).hand]

    def stack(self, seat, hand, target):
        """Swap cards and targets about until the seat has this hand and target."""
        self.give(seat, hand)
        state = self.state
        current = state.target_of(seat)
        if state.deck.targets[current] == target:
            return current
        wanted = next(t for t in state.targets if state.deck.targets[t] == target)
        viewer = seat if state.options.simplified else None
        state = replace(
            state,
            targets=tuple(current if t == wanted else t for t in state.targets),
            shown=(
                *(old for old in state.shown if old.target != wanted),
                Showing(wanted, viewer, state.now),
            ),
        )
        self.state = (
            state.with_player(seat, target=wanted)
            if state.options.simplified
            else replace(state, target=wanted)
        )
        return wanted

    def give(self, seat, hand):
        for position, value in enumerate(hand):
            state = self.state
            held = state.players[seat].hand
            loose = [*held[position:], *state.pool]
            for player in state.players:
                loose += player.pile + player.discards
            for player in state.players:
                loose += (card for card in player.hand if card not in held)
            wanted = next(card for card in loose if state.deck.cards[card] == value)
            self._exchange({wanted: held[position], held[position]: wanted})

    def _exchange(self, pair):
        def moved(pile):
            return tuple(pair.get(card, card) for card in pile)

        players = tuple(
            replace(p, hand=moved(p.hand), pile=moved(p.pile), discards=moved(p.discards))
            for p in self.state.players
        )
        self.state = replace(self.state, players=players, pool=moved(self.state.pool))

    def terms(self, seat, text):
        """`2 - 5 + [9]` as the terms of a claim, from the seat's hand."""
        hand, terms = list(self.view(seat).hand), []
        words = ["+", *text.split()]
        for sign, word in zip(words[::2], words[1::2], strict=True):
            wild = word.startswith("[")
            card = next(c for c in hand if c.value == (None if wild else int(word)))
            hand.remove(card)
            named = {"value": int(word.strip("[]"))} if wild else {}
            terms.append({"card": card.id, "minus": sign == "-", **named})
        return terms

    def claim(self, seat, text, target=None):
        target = self.state.target_of(seat) if target is None else target
        return self.play("claim", seat, terms=self.terms(seat, text), target=target)

    def snap(self, seat, right=True):
        """Claim the seat's target, rightly or wrongly, with whatever cards that takes."""
        state = self.state
        value = state.deck.targets[state.target_of(seat)]
        loose = [*state.pool]
        for player in state.players:
            loose += player.hand + player.pile + player.discards
        numbers = [n for n in state.deck.values(loose) if n is not None]
        for position, first in enumerate(numbers):
            for second in numbers[:position] + numbers[position + 1 :]:
                for sign, total in (("+", first + second), ("-", first - second)):
                    if (total == value) == right:
                        self.give(seat, [first, second])
                        return self.claim(seat, f"{first} {sign} {second}")
        raise AssertionError("no two cards make the target")

    def discard(self, seat, target=None):
        """Discard the first card in the hand."""
        target = self.state.target_of(seat) if target is None else target
        return self.play("discard", seat, card=self.state.players[seat].hand[0], target=target)
