"""A teacher's try at a session, which stores nothing."""
