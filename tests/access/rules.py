"""Reads rules.txt, which explains itself."""

from dataclasses import dataclass
from pathlib import Path

FLAGS = ("redirects", "tells_holder")


@dataclass(frozen=True)
class Rule:
    route: str
    allowed: dict  # by method: the roles, or None if the route doesn't take that method
    objects: dict  # by parameter: which of the school's objects, where not the usual one
    redirects: bool
    tells_holder: bool
    refuses_with: str
    asked: set  # the roles that are tried


def read_rules(roles, text=None):
    text = Path(__file__).with_suffix(".txt").read_text() if text is None else text
    groups = {role: {role} for role in roles} | {"anyone": set(roles), "nobody": set()}
    rules = []
    for line in text.splitlines():
        match line.partition("#")[0].split():
            case [group, "=", *members]:
                groups[group] = set().union(*(groups[member] for member in members))
            case [route, get, post, *notes]:
                allowed = {"GET": get, "POST": post}
                allowed = {way: None if who == "-" else groups[who] for way, who in allowed.items()}
                objects = dict(note.split("=") for note in notes if note not in FLAGS)
                refuses_with = objects.pop("refusal", "")
                asked = groups[objects.pop("only", "anyone")]
                flags = (flag in notes for flag in FLAGS)
                rules.append(Rule(route, allowed, objects, *flags, refuses_with, asked))
            case [_, *_]:
                raise ValueError(f"Neither a group nor a rule: {line}")
    return rules
