"""The questions that take a child from a lay-down to a score.

Each is built from the child's own earlier answers, so that one slip counts once.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from games.arithmetic.hands import Call, Card, LayDown
from games.arithmetic.state import Options, Player
from games.sums import Sum


class Step(StrEnum):
    CARD = "card"
    GROUP = "group"
    DOUBLE = "double"
    AGAINST = "against"
    SCORE = "score"
    TOTAL = "total"


@dataclass(frozen=True, slots=True)
class Question:
    step: Step
    sum: Sum
    card: Card | None = None
    turned_round: bool = False  # "how many more against?", in place of a negative score

    @property
    def name(self) -> str:
        return f"{self.step}:{self.card}" if self.card else self.step.value


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    said: int

    @property
    def correct(self) -> bool:
        return self.said == self.question.sum.value


@dataclass(frozen=True, slots=True)
class Working:
    answers: tuple[Answer, ...] = ()
    asking: Question | None = None
    claim: int | None = None  # the round score by the child's own answers, once they are all in


Asks = Generator[Question, int, int]


def working_of(player: Player, options: Options) -> Working:
    if player.laid is None:
        return Working()
    return _answer(_ask_all(player.laid, options, player.carried), player.answers)


def worked_answer(laid: LayDown, options: Options, carried: int | None) -> tuple[Answer, ...]:
    """Every step, answered rightly."""
    options = replace(options, every_step=True)
    said: list[int] = []
    while (working := _answer(_ask_all(laid, options, carried), said)).asking:
        said.append(working.asking.sum.value)
    return working.answers


def _answer(questions: Asks, said: Sequence[int]) -> Working:
    answers: list[Answer] = []
    try:
        question = next(questions)
        for number in said:
            answers.append(Answer(question, number))
            question = questions.send(number)
    except StopIteration as end:
        return Working(tuple(answers), claim=end.value)
    return Working(tuple(answers), asking=question)


def _ask_all(laid: LayDown, options: Options, carried: int | None) -> Asks:
    times = 2 if laid.call is Call.TIC else 1
    worth = {card: card.worth(options.level) for card in laid.group + laid.against}
    if not options.every_step:
        plus = [worth[card] for card in laid.group] * times
        return (yield from _ask_score(plus, [worth[card] for card in laid.against], options))

    if options.level == 3:
        for card in worth:
            worth[card] = yield Question(Step.CARD, Sum.of(*card.parts), card)
    plus, minus = [], []
    if laid.group:
        group = yield from _ask(Question(Step.GROUP, Sum.of(*(worth[c] for c in laid.group))))
        plus = [(yield Question(Step.DOUBLE, Sum.double(group))) if times == 2 else group]
    if laid.against:
        against = Sum.of(*(worth[card] for card in laid.against))
        minus = [(yield from _ask(Question(Step.AGAINST, against)))]
    score = yield from _ask_score(plus, minus, options)
    if carried is not None and not (options.no_negatives and min(carried, score) < 0):
        yield Question(Step.TOTAL, Sum.of(carried, score))
    return score


def _ask_score(plus: list[int], minus: list[int], options: Options) -> Asks:
    if options.no_negatives and sum(plus) < sum(minus):
        question = Question(Step.SCORE, Sum.difference(minus, plus), turned_round=True)
        return -(yield from _ask(question))
    return (yield from _ask(Question(Step.SCORE, Sum.difference(plus, minus))))


def _ask(question: Question) -> Asks:
    if len(question.sum.terms) == 1:
        return question.sum.value
    return (yield question)
