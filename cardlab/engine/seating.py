"""`Seating`: who sits at a table. No rule reads it, but a saved game keeps it."""

from cardlab.basics.models import Model

PERSON = "person"


class Seating(Model):
    seats: list[str]  # PERSON, or a bot's name
    names: list[str | None]  # None for the usual name
    strict: bool = False
