"""Creating, the format, finishing, copying, and what needs attention."""
