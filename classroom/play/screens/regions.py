"""A screen is split into regions, and only those that change are sent.

Replacing HTML under a finger loses the tap. So `mine`, which holds the child's cards and keypad,
must never show anything that another player's move can change.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2s
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from classroom.play.screens.scenes import scene_for
from classroom.play.snapshot import Snapshot

REGIONS = ("status", "pause", "seats", "centre", "prompt", "mine", "key", "news")


@dataclass(frozen=True)
class Region:
    name: str
    html: SafeString

    @property
    def digest(self) -> str:
        """Lets a browser that reconnects keep a region, and whatever is half typed in it."""
        return blake2s(self.html.encode(), digest_size=8).hexdigest()

    def as_swap(self) -> str:
        return format_html(
            '<div id="{}" hx-swap-oob="innerHTML" data-digest="{}">{}</div>',
            self.name,
            self.digest,
            self.html,
        )


def draw(snapshot: Snapshot, company: Sequence[int], now: datetime) -> dict[str, Region]:
    """The screen of the device that these children are at."""
    return draw_scene(*scene_for(snapshot, company, now))


def draw_scene(scene: str, context: dict[str, Any]) -> dict[str, Region]:
    return {
        name: render(name, [f"play/{scene}/{name}.html", f"play/regions/{name}.html"], context)
        for name in REGIONS
    }


def as_swaps(changed: Iterable[Region]) -> str:
    return "".join(region.as_swap() for region in changed)


def render(name: str, templates: list[str], context: dict[str, Any]) -> Region:
    # Without its surrounding space, a region with nothing to show matches CSS's :empty.
    return Region(name, mark_safe(render_to_string(templates, context).strip()))
