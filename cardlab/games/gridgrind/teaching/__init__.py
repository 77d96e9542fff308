"""How GridGrind is taught."""
