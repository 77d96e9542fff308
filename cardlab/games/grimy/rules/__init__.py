"""Grimy's cards, options, state and events, what may be played, what happens, and verbs for house rules."""
