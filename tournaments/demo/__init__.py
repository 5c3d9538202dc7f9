"""A championship that plays by itself."""
