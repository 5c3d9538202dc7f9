"""One event as one JSON file. docs/archive.md describes the format."""
