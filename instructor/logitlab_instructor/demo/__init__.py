"""A simulated class, drawn from the bank of answers."""
