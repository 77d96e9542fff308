"""How Run the Gamut is taught."""
