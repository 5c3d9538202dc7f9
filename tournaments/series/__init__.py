"""Series of events: their seasons, people and nights, and the season's table."""
