"""Ranking, cuts, the podium and statistics."""
