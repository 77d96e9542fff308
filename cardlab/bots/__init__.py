"""Who chooses the moves: the built-in bots, search, and users' own functions."""
