"""The score pad, for rounds played with real cards."""
