"""What a browser sends: `{"id": "…", "round": 7, "kind": "discard", "data": {…}}`."""

import json
import re
from dataclasses import dataclass
from datetime import datetime

from classroom.play import flow, presence, referee
from classroom.play.access import Admission
from games.engine import Move, Refused

MOST_BYTES = 4096
FIELDS = {"id": str, "round": int, "kind": str, "data": dict}
ROUND_IDS = range(2**63)
MOVE_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")


@dataclass(frozen=True)
class Message:
    round_id: int
    move: Move


def parse(text: str) -> Message:
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise Refused("too_big")
    try:
        sent = json.loads(text)
    except (ValueError, RecursionError):
        raise Refused("malformed") from None
    if type(sent) is not dict or {name: type(value) for name, value in sent.items()} != FIELDS:
        raise Refused("malformed")
    if not MOVE_ID.fullmatch(sent["id"]) or sent["round"] not in ROUND_IDS:
        raise Refused("malformed")
    return Message(sent["round"], Move(sent["kind"], data=sent["data"], id=sent["id"]))


def carry_out(message: Message, sender: Admission, now: datetime) -> None:
    """Raises `Refused`."""
    match message.move.kind:
        case "ready":
            flow.mark_ready(sender.company, message.round_id)
        case "here":
            presence.come_back(sender.company, sender.assignment_id, sender.session_key, now)
        case "take_over":
            presence.take_over(sender.company, sender.assignment_id, sender.session_key, now)
        case _:
            referee.submit(sender.company, message.round_id, message.move, now)
