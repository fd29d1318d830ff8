"""Password links by email: `outbox` records what is owed, and `delivery` sends it."""
