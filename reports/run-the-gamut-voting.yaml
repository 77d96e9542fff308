title: Does Run the Gamut survive tactical voting?
question: Votes decide whether a card stays. What if everybody votes against a player who is about to win, whatever the card?
conclusion: Between casual players, yes, even if everybody votes against whoever is about to win. Our experts stall, but they learnt with honest votes, so people might adapt.
targets:
  capped: [0, 1%]
game: run-the-gamut
games: 10000
variants:
  - name: honest voting
  - name: tactical voting
    options: {voting: tactical}
