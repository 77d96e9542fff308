"""HTML from one viewer's view of a game, with no widget."""
