title: Who has the edge in GridGrind, and how mighty is the 1?
question: A face-up 1, called a Mighty 1, can be given up to destroy any card. What happens if it loses some of that power, or all of it?
conclusion: The second player has a small edge. The 1's power to destroy any card keeps it small, but lets the second player lose before their first turn.
game: gridgrind
games: 30000
variants:
  - name: printed rules
  - name: 1s that hit only face-up cards
    options: {mighty_hits_face_down: false}
  - name: ordinary 1s
    options: {ones_are_mighty: false}
