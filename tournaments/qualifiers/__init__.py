"""Filling an event with the best from another event, a series or a result list."""
