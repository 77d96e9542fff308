"""GridGrind's cards, options and state, what may be played, what happens, and all that in words."""
