"""Teaching: lessons, example games, practice and printable sheets."""
