"""Worked answers: `method` picks how to show a sum, `steps` words it and `drawing` draws it."""
