title: Do 3s decide Hand and Foot?
question: In the printed rules a 3 counts 500, and a book, which is a finished set of one rank, earns no bonus. In the family rules 3s cannot be laid down, and books and playing your last card earn bonuses.
game: hand-and-foot
games: 3000
variants:
  - name: printed rules
  - name: family rules
    options: {preset: family}
