"""The pages that void and move rounds, and the list of what they have done."""
