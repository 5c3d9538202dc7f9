"""Transactions, the history, the cache and access."""
