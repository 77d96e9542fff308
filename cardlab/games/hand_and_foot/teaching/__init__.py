"""How Hand and Foot is taught."""
