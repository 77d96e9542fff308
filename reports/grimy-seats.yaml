title: Does a seat matter in Grimy, at each table size?
question: The player who goes first has a head start, but also suffers any penalty on the first card turned up. Which counts for more?
game: grimy
games: 100000
grid:
  players: [2, 3, 4, 5, 6]
