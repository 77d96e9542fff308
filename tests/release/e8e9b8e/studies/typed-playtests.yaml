title: Our evenings
game: Grimy
options:
  players: 3
  house rules: ThreesTradeHands
games: 6
bots: [bot.json, greedy, expert]
seed: 5
playtests: nights.csv
