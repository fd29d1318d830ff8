"""Making one child of two records."""
