"""Measurements for the docs. `scripts/bench NAME` runs the module of that name.

Each has `add_arguments(parser)`, `measure(arguments)`, which gives JSON with a `passed` key, and
`lines(result)`, which puts that in words.
"""

NAMES = ("diagnosis", "presets", "rosters")
