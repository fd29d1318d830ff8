"""A finished round, move by move."""
