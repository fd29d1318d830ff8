"""A child at the score pad, through Django's test client."""

import html
import re

from django.test import Client
from django.urls import reverse
from django.utils.http import urlencode

from classroom.assignments.actions import create_assignment
from classroom.play.models import Attempt

HAND = "5-star-red 4-star-red 3-star-red 2-circle-blue 1-square-yellow"
GROUP = "5-star-red 4-star-red 3-star-red"
OTHER_HAND = "5-star-red 4-star-red 3-star-red 2-circle-blue 2-square-yellow"


def with_cards(school_class, game="arithmetic", options=None, **settings):
    settings = {"way": "cards", "rounds": 3} | settings
    return create_assignment(school_class, None, game=game, options=options or {}, **settings)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def words(response):
    """What the page says, without what is hidden until it is needed."""
    page = response.content.decode()
    page = re.sub(r"<template.*?</template>|<p [^>]*hidden>.*?</p>", "", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def stored():
    found = Attempt.objects.order_by("pk")
    return list(found.values_list("sum", "said", "correct", "first_try"))


class Pad:
    """Sends what the page in `self.page` would send."""

    def __init__(self, assignment, student, client=None):
        self.assignment, self.student = assignment, student
        self.client = client or signed_in(student)
        self.open()

    def url(self, name, *more):
        return reverse(f"play:{name}", args=[self.assignment.pk, self.student.pk, *more])

    def open(self):
        return self.get(reverse("play:pad", args=[self.assignment.pk]))

    def get(self, address):
        self.page = self.client.get(address, follow=True)
        return self.page

    def post(self, address, **fields):
        self.page = self.client.post(address, fields, follow=True)
        return self.page

    def lay_down(self, hand=HAND, cards=GROUP, call="single"):
        address = f"{self.url('pad_group')}?{urlencode({'hand': hand})}"
        return self.post(address, cards=cards, call=call)

    def answer(self, *numbers, on=None):
        for said in numbers:
            page = on or self.page
            kind, question = re.search(
                r'data-move="(\w+)" data-question="([^"]+)"', page.content.decode()
            ).groups()
            self.move(page, kind=kind, question=question, said=said)
        return self.page

    def move(self, page, **fields):
        return self.post(page.request["PATH_INFO"], laid=page.context["entry"].lay_down, **fields)

    def claim(self, text, target, on=None):
        page = on or self.get(self.url("pad_equation"))
        return self.post(
            self.url("pad_equation"), sum=text, target=target, seen=page.context["seen"]
        )
