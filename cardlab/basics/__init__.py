"""What any layer may use, and which knows no game: English, notices and intervals."""
