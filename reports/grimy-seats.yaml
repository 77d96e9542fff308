title: Does a seat matter in Grimy, at each table size?
question: The player who goes first has a head start, but also suffers any penalty on the first card turned up. Which counts for more?
conclusion: Hardly. Going first helps at every table size, but by too little to notice.
targets:
  first_seat_edge: [-2.5%, 2.5%]
game: grimy
games: 100000
grid:
  players: [2, 3, 4, 5, 6]
