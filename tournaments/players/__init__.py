"""Entry, sign-up, check-in, withdrawal and privacy."""
