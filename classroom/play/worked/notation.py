"""Numbers and sums as they are written for a child."""

from games.sums import Sum, Term


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def sign(term: Term) -> str:
    return "−" if term.minus else "+"


def written(question: Sum) -> str:
    """A line can break only before a sign."""
    first, *rest = question.terms
    parts = [signed(first.value), *(f"{sign(term)}\xa0{term.number}" for term in rest)]
    return " ".join(parts)


def equation(question: Sum) -> str:
    return f"{written(question)} =\xa0{signed(question.value)}"
