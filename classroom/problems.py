class SetupProblem(Exception):
    """Something the person running Tallyhand can put right.

    The message is one plain sentence, shown in place of a traceback. It never holds a password.
    """
