"""How Hand and Foot looks."""
