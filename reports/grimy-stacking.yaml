title: What does stacking do to Grimy?
question: The printed rules let a player answer a draw card with another, and pass the total on. What if they did not?
conclusion: Stacking, which is passing draw cards on, makes the game a little shorter and no less fair.
game: grimy
games: 50000
variants:
  - name: printed rules
  - name: no stacking
    options: {stacking: false}
