title: Do GridGrind's results depend on the cards and rules that we had to guess?
question: We had to invent the cards' arrows, and to settle points that the printed rules leave open. Each variant makes one of those choices differently.
conclusion: Yes, enough to change which player has the edge. Losses before a first turn remain, whatever we choose.
game: gridgrind
games: 30000
variants:
  - name: our choices
  - name: failed attackers surviving
    options: {attacker_can_die: false}
  - name: two flips a turn
    options: {flips_per_turn: 2}
  - name: no support for attackers
    options: {attackers_get_support: false}
  - name: all arrows forward
    options:
      deck: [[value, arrows, copies], [1, F, 6], [2, F, 5], [3, F, 5], [4, F, 5], [5, F, 5], [6, F, 5], [7, F, 5], [8, F, 4], [9, F, 4]]
  - name: three arrows on every card
    options:
      deck: [[value, arrows, copies], [1, LFR, 6], [2, LFR, 5], [3, LFR, 5], [4, LFR, 5], [5, LFR, 5], [6, LFR, 5], [7, LFR, 5], [8, LFR, 4], [9, LFR, 4]]
  - name: most arrows on high cards
    options:
      deck: [[value, arrows, copies], [1, F, 6], [2, F, 5], [3, F, 5], [4, LR, 5], [5, LR, 5], [6, LR, 5], [7, LFR, 5], [8, LFR, 4], [9, LFR, 4]]
  - name: optional attacks
    options: {must_attack: false}
  - name: both players restocking
    options: {both_restock: true}
