"""Assesses the child. Pure: standard library and `games.sums` only."""
