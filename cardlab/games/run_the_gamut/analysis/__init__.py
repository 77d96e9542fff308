"""What a simulation of Run the Gamut can be asked."""
