"""Named writes. Callers authorise first; a refusal is a ValidationError fit to show."""
