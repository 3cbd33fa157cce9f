"""A constraint is one thing that a puzzle can be asked for. Each has a file of its own here."""
