game: gridgrind
games: 6
grid:
  house_rules:
    printed: []
    both: [example.LastCardIsSafe, example.SecondPlayerIsShort]
