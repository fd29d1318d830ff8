"""Who is in, and who will sit with whom, before a session starts."""
