"""A hand played with real cards: a round of one seat, which begins at the lay-down."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from games.arithmetic import rules
from games.arithmetic.hands import Card
from games.arithmetic.state import Options, Phase, Player, State
from games.arithmetic.working import working_of
from games.engine import Move, Refused
from games.facts import Fact

SEAT = 0


def check_hand(hand: Sequence[Card]) -> None:
    if len(hand) != rules.HAND_SIZE:
        raise Refused("five_cards")
    for place, card in enumerate(hand):
        if card in hand[:place]:
            raise Refused("card_twice", place=place)


def lay_down(
    options: Options, hand: Sequence[Card], group: Sequence[Card], call: str, carried: int | None
) -> State:
    """The round as it stands at its first question, for `rules` to carry on."""
    check_hand(hand)
    state = State(
        options=replace(options, neighbour_check=False),
        seed="",
        players=(Player(None, carried, tuple(hand)),),
        deck=(),
        discards=(),
        first_seat=SEAT,
        last_turn=0,
        phase=Phase.LAY_DOWN,
    )
    move = Move("lay_down", SEAT, {"cards": [str(card) for card in group], "call": call})
    return rules.apply(state, move)[0]


def mark_paper(state: State, written: Mapping[str, int]) -> tuple[State, tuple[Fact, ...]]:
    """Mark answers given by the name of their question, and end the round.

    A step that wasn't written down yields nothing, and later ones go on from its right answer.
    """
    facts: tuple[Fact, ...] = ()
    while question := working_of(state.players[SEAT], state.options).asking:
        said = written.get(question.name, question.sum.value)
        if question.turned_round:
            said = abs(said)  # on paper, a score of -3 and "3 more against" say the same
        move = Move("answer", SEAT, {"question": question.name, "said": said})
        try:
            state, yielded = rules.apply(state, move)
        except Refused as refusal:
            raise Refused(refusal.reason, question=question.name) from refusal
        if question.name in written:
            facts += yielded
    return replace(state, phase=Phase.OVER), facts
