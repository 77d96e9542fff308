"""What any layer may use, and which knows no game: errors, checked input, English, notices and intervals."""
