"""Grimy: a shedding game with draw chains."""
