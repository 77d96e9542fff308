"""Widgets, charts and pages. Private: see `cardlab`."""
