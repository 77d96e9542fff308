# For Thursday's group
Title: Three at the table
Question: >
  Is it still fair with our own cards,
  and no stacking?
Game: Grimy
Options:
    Players: 3
    Hand Size: 5
    stacking: no
    forget-rate: 0,25
    Deck: purple.csv
Games: 6
Bots: [greedy, Random, greedy]
Seed: 7
