"""A table's game: rounds, paper cards, corrections and interruptions."""
