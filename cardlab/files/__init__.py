"""Reading what people saved, such as decks, sheets and games, and writing safely."""
