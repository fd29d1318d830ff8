"""Turns a table into the HTML that one child sees."""
