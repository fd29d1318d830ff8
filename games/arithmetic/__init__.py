"""ArithmeTic: collect a matching group, then work out its score."""
