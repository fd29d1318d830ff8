"""Short played lessons on the real engine. Nothing in them is stored as a child's work."""
