format: 2
game: grimy
options: {players: 2, mode: extended}
lessons:
  - title: Win a round
    needs: win_points > 0
    idea: Everyone starts with {{ count(hand_size, 'card') }}{% if stacking %}, and draw cards stack{% endif %}.
    position: {hands: [[red 4], [blue 5]], top: red 6}
    goal: Win {{ win_points }} points.
    solution: red 4
    hint: Play your last card.
    explanation: You scored {{ points('scored', seat=0) }}.
  - title: Pass it on
    key: chains
    needs: stacking
    rules: stack-twos
    idea: "{{ rule('stack-twos') }}"
    position: {hands: [[blue +2, red 4, green 8], [red 9, blue 2]], top: red +2, owed: 2}
    goal: Make Bot 1 take {{ spelt(2 + 2) }} cards.
    solution: blue +2
    replies: draw
    solved_by: {kind: paid, seat: 1, cards: 4}
    wrong: draw
    hint: In a chain, the colour does not matter.
    explanation: Bot 1 took {{ amount(event('paid').cards, 'card') }}.
