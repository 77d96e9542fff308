"""Hand and Foot: a partnership melding game of the canasta family."""
