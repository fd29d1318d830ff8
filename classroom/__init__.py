"""Stores and shows games and assessment. The only package that imports Django."""
