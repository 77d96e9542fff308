"""Decks, studies, lessons and saved games: reading them, and writing safely."""
