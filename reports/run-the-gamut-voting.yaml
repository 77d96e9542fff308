title: Does Run the Gamut survive tactical voting?
question: Votes decide whether a card stays. What if everybody votes against a player who is about to win, whatever the card?
conclusion: Between casual players it does. Our experts, who learnt with honest votes, never find the way to win that is left.
targets:
  capped: [0, 1%]
game: run-the-gamut
games: 10000
variants:
  - name: honest voting
  - name: tactical voting
    options: {voting: tactical}
