"""Moving a child, merging duplicates, archiving a class and rolling over to a new year."""
