"""Reads a page by its `data-` attributes and ids."""

from html.parser import HTMLParser

VOID = {"meta", "link", "img", "input", "br", "hr"}


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.parts = tag, attributes, []

    @property
    def text(self):
        return " ".join(self._raw_text().split())

    def all(self, name, value=None):
        """Descendants that have the attribute, or have it with that value."""
        found = []
        for part in self.parts:
            if isinstance(part, Element):
                if name in part.attributes and value in (None, part.attributes[name]):
                    found.append(part)
                found += part.all(name, value)
        return found

    def one(self, name, value=None):
        (only,) = self.all(name, value)
        return only

    def texts(self, name):
        return [element.text for element in self.all(name)]

    def values(self, name):
        return [element.attributes[name] for element in self.all(name)]

    def _raw_text(self):
        return "".join(part if isinstance(part, str) else part._raw_text() for part in self.parts)


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("page", {})]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self.open[-1].parts.append(element)
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].parts.append(data)


def read(response):
    assert response.status_code == 200
    return parse(response.text)


def parse(html):
    reader = _Reader()
    reader.feed(html)
    return reader.open[0]


def first_tries(page):
    """From a session's or a class's report: each child who answered, as (right, out of)."""
    rows = (row.attributes for row in page.all("data-first-tries"))
    return {
        row["data-child"]: (int(row["data-right"]), int(row["data-first-tries"]))
        for row in rows
        if row["data-first-tries"] != "0"
    }
