"""Ranking, cuts, clubs, prizes, the ceremony and statistics."""
