"""A child with no browser, who reads the same HTML and sends the same messages as one."""

import itertools
import json
import re
import threading
from collections import Counter
from urllib.parse import urlencode

from websockets.sync.client import connect

from tests.browser.child import Answer, in_common, parts_of, value_of
from tests.reports.pages import parse
from tests.servers import PATIENCE_SECONDS
from tests.web import fetch

HEARTBEAT_SECONDS = 8
REGION = re.compile(r'(?=<div id="\w+" hx-swap-oob=)')


class SocketChild:
    """Plays ArithmeTic at level 1, and gets every `slip_every`th sum wrong."""

    def __init__(self, server, card, *, slip_every):
        self.server, self.card, self.slip_every = server, card, slip_every
        self.answers = []  # first tries that the server accepted
        self.scores = {}  # by the round's id
        self.refusals = Counter()
        self.regions, self.cookies, self.failure = {}, {}, None
        self._ids, self._sent, self._turns = itertools.count(), None, 0
        self._stopping = threading.Event()
        self._thread = None

    def sign_in(self):
        self.get("/join/")
        self.post("/join/code/", code=self.card.code)
        tiles = parse(self.get("/join/names/").body.decode()).all("href")
        (path,) = (tile.attributes["href"] for tile in tiles if tile.text == self.card.name)
        pad = parse(self.get(path).body.decode()).all("data-picture")
        keys = {button.text: button.attributes["data-picture"] for button in pad}
        self.post(path, pictures=" ".join(keys[picture] for picture in self.card.pictures))

    def get(self, path):
        return self._request("GET", path)

    def post(self, path, **fields):
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self._request("POST", path, urlencode(fields, doseq=True))

    def _request(self, method, path, body=None):
        headers = {"Cookie": self._cookie, "Content-Type": "application/x-www-form-urlencoded"}
        reply = fetch(self.server, path, headers, method=method, body=body)
        assert reply.status < 400, f"{method} {path}: {reply.status}"
        self.cookies |= {name: morsel.value for name, morsel in reply.cookies.items()}
        return reply

    @property
    def _cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def open_table(self, path, may_move):
        """Play in the background. `may_move(self, kind)` lets a test hold the child back."""
        self._thread = threading.Thread(target=self._run, args=(path, may_move), daemon=True)
        self._thread.start()

    def close_table(self):
        self._stopping.set()
        if self._thread:
            self._thread.join(PATIENCE_SECONDS)

    def sees(self, region, text):
        if self.failure:
            raise self.failure
        return region in self.regions and text in self.regions[region].text

    def sees_round_before(self, number):
        return int(re.search(r"\d+", self.regions["status"].text)[0]) < number

    def has_result(self, number):
        is_ready = self.sees("mine", "") and "ready" in self.regions["mine"].values("data-move")
        return is_ready and self.sees("status", f"Round {number} of")

    @property
    def has_finished(self):
        return self.sees("mine", "") and bool(self.regions["mine"].all("data-cheer", "end"))

    def _run(self, path, may_move):
        try:
            with connect(
                f"ws://127.0.0.1:{self.server.port}{path}socket/",
                origin=self.server.url,
                additional_headers={"Cookie": self._cookie},
                proxy=None,
                open_timeout=PATIENCE_SECONDS,
                ping_interval=None,
            ) as socket:
                self._play(socket, may_move)
        except Exception as error:
            self.failure = error

    def _play(self, socket, may_move):
        quiet = 0.0
        while not self._stopping.is_set() or self._sent:
            try:
                self._take_in(socket.recv(0.25))
            except TimeoutError:
                quiet += 0.25
            if quiet >= HEARTBEAT_SECONDS:
                quiet = 0.0
                socket.send("ping")
            move = None if self._sent or self._stopping.is_set() else self._choose()
            if move and may_move(self, move[0]):
                kind, data, _ = self._sent = move
                message = {"id": f"m{next(self._ids)}", "round": self._round, "kind": kind}
                socket.send(json.dumps(message | {"data": data}))

    def _take_in(self, html):
        parts = (parse(part).parts[0] for part in REGION.split(html) if part.startswith("<div"))
        self.regions = self.regions | {part.attributes["id"]: part for part in parts}
        if 'id="reply"' in html:
            (refusal,) = self.regions["reply"].values("data-refused")
            if refusal:
                self.refusals[refusal] += 1
            else:
                self._sent[2]()
            self._sent = None

    @property
    def _round(self):
        return int(self.regions["status"].values("data-round")[0])

    def _choose(self):
        """The move's kind and data, and what to note down if it is accepted."""
        if "mine" not in self.regions or self.regions["pause"].text:
            return None
        mine, centre = self.regions["mine"], self.regions["centre"]
        offered, hand = mine.values("data-move"), mine.values("data-card")
        if "discard" in offered:
            return "discard", {"card": hand[0]}, lambda: None
        if "lay_down" in offered:
            return self._lay_down(hand)
        if "answer" in offered or "correct" in offered:
            return self._answer(mine, "answer" if "answer" in offered else "correct")
        if "ready" in offered:
            return "ready", {}, lambda: None
        if any("disabled" not in deck.attributes for deck in centre.all("id", "deck")):
            if "knock" in offered and self._turns:
                return "knock", {}, lambda: None
            return "take", {"source": "deck"}, self._count_turn
        return None

    def _count_turn(self):
        self._turns += 1

    def _lay_down(self, hand):
        groups = (g for size in (5, 4, 3, 2) for g in itertools.combinations(hand, size))
        group = next((group for group in groups if in_common(group)), ())
        score = sum(parts_of(card)[0] * (1 if card in group else -1) for card in hand)
        data, round_id = {"cards": group, "call": "single" if group else "nothing"}, self._round
        return "lay_down", data, lambda: self.scores.update({round_id: score})

    def _answer(self, mine, kind):
        asked = mine.one("data-sum").text.replace("−", "-")
        slip = kind == "answer" and (len(self.answers) + 1) % self.slip_every == 0
        answer = Answer(asked, value_of(asked) + slip, not slip)
        data = {"question": mine.values("data-question")[0], "said": answer.said}
        return kind, data, lambda: self.answers.extend([answer] * (kind == "answer"))
