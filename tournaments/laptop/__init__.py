"""What the person at the laptop may do to the server that runs on it."""
