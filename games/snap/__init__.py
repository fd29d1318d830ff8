"""Snap It Up: add and subtract cards to make a target."""
