class NotDone(Exception):
    """Nothing was changed. The message tells a member of staff why."""
