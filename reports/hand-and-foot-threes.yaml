title: Do 3s decide Hand and Foot?
question: In the printed rules a 3 counts 500, and a book, which is a finished set of one rank, earns no bonus. In the family rules 3s cannot be laid down, but still count against whoever holds them, and there are bonuses for a clean book (with no wild card), a dirty book (with one or more) and going out (playing your last card).
conclusion: Often. Many winners would have lost without their 3s, if the printed rules let 3s be laid down, as we read them. Under the family rules that is rare.
targets:
  "decided_by: threes": [0, 10%]
game: hand-and-foot
games: 3000
variants:
  - name: printed rules
  - name: family rules
    options: {preset: family}
