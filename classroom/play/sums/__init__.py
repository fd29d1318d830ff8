"""Extra sums, for a child who is waiting for a seat or has finished."""
