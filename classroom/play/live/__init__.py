"""Carries moves up from the screens at a table, and HTML down to them."""
