game: grimy
lessons:
  - title: Pass it on
    rules: stack-twos
    idea: A +2 answers a +2, and the cards owed add up.
    options: {players: 2}
    position:
      hands: [[blue +2, red 4, green 8], [red 9, blue 2]]
      top: red +2
      owed: 2
    goal: Make Bot 1 take four cards.
    solution: blue +2
    replies: draw
    solved_by: {kind: paid, seat: 1, cards: 4}
    wrong: draw
    hint: In a chain, the colour does not matter.
    explanation: 2 and 2 make 4.
  - Title: Follow the Named Color
    Idea: After a G, the named color counts.
    Options: {Players: 2, Hand Size: 5}
    Position:
      Hands: [[Blue 4, Red 4, G], [red 9, blue 2]]
      Top: G
      Color: Blue
      To Move: 0
    Goal: Play a card, and keep your G.
    Solution: [Blue 4]
    Solved By: {Kind: Played, Card: [blue 4, blue 5]}
    Failed By: {Kind: Played, Card: G}
    Spare Moves: 1
    Wrong: G red
    All Up: Yes
    Hint: Blue was named.
    Explanation: The G is still yours for later.
  - title: Knock first
    core: no
    strict: yes
    seat: 1
    options: {players: 2}
    position:
      hands: [[red 9, blue 2, blue 3], [red 4, green 8]]
      top: red 1
    before: red 9
    idea: Knock as you go down to one card.
    goal: Play your red card without a penalty.
    solution: pick knock, red 4
    hint: The button comes first.
    explanation: No dummy card for you.
example:
  title: Two quick turns
  options: {players: 2}
  position:
    hands: [[red 5, blue 5, green 1], [red 9, blue 2, blue 7]]
    top: red 3
  seat: 0
  moves: red 5, red 9, draw
  notes:
    - after: 0
      say: Which card follows a red 3?
      answer: The red 5, by its colour.
    - After: 2
      Say: Nothing fits now.
