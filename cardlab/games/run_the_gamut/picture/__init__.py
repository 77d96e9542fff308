"""How Run the Gamut looks."""
