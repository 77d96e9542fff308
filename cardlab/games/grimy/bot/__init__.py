"""How the bots play: `greedy` by rules of thumb, and trained bots by the `features` of a move."""
