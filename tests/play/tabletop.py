"""A table's page that has no socket, as its scripts would drive it."""

import itertools
import json
import re
from html import unescape

from django.urls import reverse

_ids = itertools.count()


class Tab:
    """Keeps the regions that it has been sent. `name` is the page's, such as "sums"."""

    def __init__(self, client, name, assignment):
        self.client, self.url = client, reverse(f"play:{name}", args=[assignment.pk])
        self.reload()

    def reload(self):
        response = self.client.get(self.url)
        self.page = response.text
        drawn = response.context["regions"]
        self.regions = {name: (region.digest, region.html) for name, region in drawn.items()}

    def __getitem__(self, name):
        return self.regions[name][1]

    def words(self, name):
        spaced = re.sub(r"<[^>]*>", " ", re.sub(r"<input[^>]*>", "?", self[name]))
        return " ".join(unescape(spaced).split())

    @property
    def round_id(self):
        return int(re.search(r'data-round="(\d+)"', self["status"] + self["mine"])[1])

    def poll(self):
        shown = {name: digest for name, (digest, _) in self.regions.items()}
        response = self.client.get(f"{self.url}poll/", shown, headers={"HX-Request": "true"})
        self.changed = self._swap(response.text)
        return response

    def message(self, kind, data=None, round_id=None):
        round_id = self.round_id if round_id is None else round_id
        sent = {"id": f"m{next(_ids)}", "round": round_id, "kind": kind, "data": data or {}}
        return json.dumps(sent)

    def post(self, message):
        """Gives the reason that it was refused, if it was."""
        self._swap(self.client.post(f"{self.url}move/", {"message": message}).text)
        reply = self.regions.pop("reply")[1]
        return re.search(r'data-refused="(\w*)"', reply)[1]

    def send(self, kind, data=None, round_id=None):
        return self.post(self.message(kind, data, round_id))

    def _swap(self, html):
        _, *parts = re.split(r'<div id="(\w+)" hx-swap-oob="innerHTML" data-digest="(\w+)">', html)
        for name, digest, inside in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            self.regions[name] = (digest, inside.removesuffix("</div>"))
        return set(parts[::3])
