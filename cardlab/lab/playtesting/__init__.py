"""Playtests against the simulation. `question.py` asks it."""
