"""The form for a new session, in its parts."""
