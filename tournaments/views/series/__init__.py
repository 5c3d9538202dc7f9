"""A series: its organisers' pages, and its permanent public address."""
