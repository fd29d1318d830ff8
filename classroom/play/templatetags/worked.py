"""`{% worked_answer sum %}`: a picture of how a sum comes out, and its steps."""

from typing import Any

from django import template

from classroom.play.worked.drawing import draw
from classroom.play.worked.method import method_for
from classroom.play.worked.notation import equation
from classroom.play.worked.steps import steps_for
from games.sums import Sum

register = template.Library()

register.filter("worked_equation", equation)


@register.inclusion_tag("play/worked/answer.html")
def worked_answer(question: Sum) -> dict[str, Any]:
    method = method_for(question)
    return {"question": question, "canvas": draw(method.picture), "steps": steps_for(method)}
