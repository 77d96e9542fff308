"""GridGrind: a duel on two facing grids."""
