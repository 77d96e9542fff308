title: Do 3s decide Hand and Foot?
question: In the printed rules a 3 counts 500, and books earn no bonus. In the family rules 3s cannot be melded, and books and going out earn bonuses.
game: hand-and-foot
games: 10000
variants:
  - name: printed rules
  - name: family rules
    options: {preset: family}
