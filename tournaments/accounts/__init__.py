"""Organisers, helpers and their invitations."""
