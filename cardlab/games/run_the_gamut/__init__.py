"""Run the Gamut: lay pictures in order along a scale, and argue about it."""
