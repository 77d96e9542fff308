game: grimy
options:
  deck: [[Color, Card, Copies], [red, 1, 9], [red, draw 2, 4], [blue, 1, 9], [blue, 2, 9], [blue, skip, 4]]
games: 6
grid:
  Players: [2, 3]
  Stacking: [on, off]
  hand size:
    short: 3
    long: 6
