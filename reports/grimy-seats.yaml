title: Does a seat matter in Grimy, at each table size?
question: Seat 0 leads a single round, and also suffers the first card turned up. Which counts for more?
game: grimy
games: 200000
grid:
  players: [2, 3, 4, 5, 6]
