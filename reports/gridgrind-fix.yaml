title: How would we fix GridGrind?
question: A face-up 1, called a Mighty 1, can be given up to destroy any card, so some games are lost before the second player has had a turn. Can a house rule stop that, and keep the game fair?
conclusion: Add two rules. Making a column's last card safe stops the early losses, but favours the second player. Starting that player a card short evens it up.
targets:
  early_losses: [0, 2%]
  seat_0_wins: [48%, 52%]
game: gridgrind
games: 30000
variants:
  - name: printed rules
  - name: last card is safe
    options: {house_rules: [example.LastCardIsSafe]}
  - name: both rules
    options: {house_rules: [example.LastCardIsSafe, example.SecondPlayerIsShort]}
