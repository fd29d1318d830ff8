"""Judges the cards. Pure: no I/O, clock, floats or global randomness."""
