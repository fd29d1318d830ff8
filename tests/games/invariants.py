"""What must hold at every point of every round."""

from dataclasses import fields, is_dataclass, replace

from games.arithmetic.hands import DECK, Card, LayDown
from games.arithmetic.state import Phase
from games.facts import Equation, Score
from games.sums import Sum


def parts(value):
    """The value and everything inside it."""
    yield value
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for part in value:
            yield from parts(part)


def check_numbers_fit_the_database(*values):
    for part in parts(values):
        assert not isinstance(part, float)
        if isinstance(part, int | Sum):
            assert -(2**31) <= (part.value if isinstance(part, Sum) else part) < 2**31


class Arithmetic:
    @staticmethod
    def check_cards(state):
        held = [card for player in state.players for card in player.hand]
        everywhere = [*held, *state.deck, *state.discards]
        assert len(everywhere) == 125
        assert set(everywhere) == set(DECK)
        for seat, player in enumerate(state.players):
            assert len(player.hand) == (6 if state.taken and state.turn == seat else 5)
            if player.laid:
                assert sorted(player.laid.group + player.laid.against, key=str) == sorted(
                    player.hand, key=str
                )

    @staticmethod
    def check_secrets(state, seat, look):
        view, player = look(state, seat), state.players[seat]
        visible = {*player.hand, *state.discards[-1:]}
        if state.phase is Phase.CHECK and player.checks is not None:
            visible |= set(state.players[player.checks].hand)
        assert {part for part in parts(view) if isinstance(part, Card)} <= visible
        if state.phase not in (Phase.REVEAL, Phase.OVER):
            assert (view.marks, view.result) == ((), None)
        if state.phase is Phase.REVEAL and not player.closed:
            assert view.result is None

        # Had the deck and everybody else's answers been different, the view would be the same.
        other = replace(state, seed="another", deck=state.deck[::-1])
        for number, them in enumerate(state.players):
            if number != seat and number != player.checks and not state.options.no_negatives:
                other = other.with_player(number, answers=tuple(n + 1 for n in them.answers))
            if number != seat and state.phase is Phase.REVEAL:
                other = other.with_player(number, closed=not them.closed, corrections=())
        assert look(other, seat) == view

    @staticmethod
    def check_result(table):
        scores, level = table.found(Score), table.state.options.level
        if not all(player.laid for player in table.state.players):
            assert (table.log[-1].kind, scores) == ("end_now", [])
            return
        assert [score.seat for score in scores] == list(table.seats)
        for score in scores:
            laid = LayDown.parse(score.lay_down)
            assert set(laid.group + laid.against) == set(table.view(score.seat).hand)
            assert score.points == laid.score(level) == table.view(0).result.scores[score.seat]
            assert score.won == all(score.points >= other.points for other in scores)


class Snap:
    @staticmethod
    def check_cards(state):
        cards, targets = [*state.pool], [*state.targets, *state.retired, state.target]
        for player in state.players:
            assert len(player.hand) == (0 if player.done else 3)
            cards += player.hand + player.pile + player.discards
            targets.append(player.target)
            for position in player.held:
                cards += player.claims[position].cards
                targets.append(player.claims[position].target)
        assert sorted(cards) == list(range(64))
        assert sorted(target for target in targets if target is not None) == list(range(26))

    @staticmethod
    def check_secrets(state, seat, look):
        view, player = look(state, seat), state.players[seat]
        if not (state.over or player.done or player.failed_up or state.options.check_at_once):
            assert all(equation.right is None for equation in view.equations)
            assert (view.hint, view.points, view.paused_until) == (None, None, 0)

        # Had every pile, and the others' cards and equations, been different, the view would be
        # the same.
        other = replace(state, seed="another", pool=(), targets=(), retired=(), fruitless=0)
        for number in range(len(state.players)):
            other = other.with_player(number, pile=(), discards=())
            if number != seat:
                other = other.with_player(number, hand=(), target=None, claims=(), held=())
                other = other.with_player(number, outcome="", failed_up=False, paused_until=0)
        assert look(other, seat) == view

    @staticmethod
    def check_result(table):
        scores = table.found(Score)
        assert [score.seat for score in scores] == list(table.seats)
        counted = [e.seat for e in table.found(Equation) if e.correct and not e.too_late]
        for score in scores:
            assert score.points == counted.count(score.seat) <= 3
            assert score.won == (score.seat in table.view(0).winners)
        best = max(score.points for score in scores)
        assert {score.points for score in scores if score.won} == ({best} if best else set())
