"""Simulation and the balance lab: questions in, answers out. Private: see `cardlab`."""
