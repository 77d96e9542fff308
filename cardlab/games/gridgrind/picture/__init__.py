"""How GridGrind looks."""
