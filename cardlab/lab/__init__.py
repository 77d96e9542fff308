"""Simulation and the balance lab: Polars frames out, no drawing. Private: see `cardlab`."""
