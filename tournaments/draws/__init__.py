"""Drafts, publishing, reseating and the clock."""
