"""Copies that follow an event's home: a public copy, and a spare that can take over."""
