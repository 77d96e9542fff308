format: 2
game: gridgrind
options: {deck: null, width: 4}  # the words speak of these cards' arrows and columns
lessons:
  - title: The bigger number wins
    key: The bigger number wins
    rules: compare, deck, setup, attack
    idea: >
      Your cards are at the bottom, in two rows. The white cards in front do the fighting, and the bigger number wins.
      Ignore the blue cards behind them for now.
    options: {flips_per_turn: 0}
    position:
      attack: [[7, 8, 7, 7], [9, 5, 8, 9]]
      support: [[4, 6, 2, 5], [3, 6, 4, 2]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
    goal: One of your front cards is bigger than the card facing it. Click yours, click theirs, then press Done.
    solution: attack b b, done
    solved_by: {kind: fought, seat: 0, won: true}
    failed_by: {kind: fought, seat: 0, won: false}
    breaks: compare
    spare_moves: 3
    wrong: attack a a, done
    hint: Look at column b, where your 8 faces a 5. Click the 8, then the 5, then Done.
    explanation: >
      8 beats 5, so the 5 is out of the game. An attacker that is too small
      {{ 'is out instead' if attacker_can_die else 'fails, but stays' }}.

  - title: Follow the arrows
    key: Follow the arrows
    rules: attack, arrows, attack-reach
    idea: >
      A card can attack only where one of its arrows points: straight ahead, or one column to the side.
    options: {flips_per_turn: 0}
    position:
      attack: [[2, 5, 6, 3], [7, 8, 4, 9]]
      support: [[7, 6, 2, 9], [3, 6, 4, 2]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
    goal: Beat the 4 in column c. Press Done after your attack.
    solution: attack b c, done
    solved_by: {kind: fought, seat: 0, won: true}
    failed_by: {kind: fought, seat: 0, won: false}
    spare_moves: 3
    wrong: attack c c
    hint: Your 6 faces it, but has no forward arrow. Your 5 points right, at the 4.
    explanation: >
      The 5 reached it with its slanting arrow. {% if not house.deck %}Small cards have three arrows, and big cards
      only one.{% endif %}

  - title: A tie goes to the attacker
    key: A tie goes to the attacker
    rules: compare, failed-attack
    needs: attacker_wins_ties
    idea: When both sides have the same number, the attacker wins.
    options: {flips_per_turn: 0}
    position:
      attack: [[3, 5, 2, 4], [6, 7, 5, 8]]
      support: [[7, 6, 2, 9], [3, 6, 4, 2]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
    goal: None of your cards is bigger than one that it can reach. Win a fight anyway.
    solution: attack b c, done
    solved_by: {kind: fought, seat: 0, won: true}
    failed_by: {kind: fought, seat: 0, won: false}
    breaks: compare
    spare_moves: 3
    wrong: attack d c, done
    hint: Your 5 points at their 5.
    explanation: 5 against 5 is a tie, and you were the attacker. Your 4 would have lost to that 5.

  - title: Several attacks at once
    key: Several attacks at once
    rules: attack, one-attacker, must-attack
    idea: >
      In your turn you may attack with several cards{% if must_attack %}, and you must attack with one if you
      can{% endif %}. But two cards may never attack the same card.
    options: {flips_per_turn: 0}
    position:
      attack: [[2, 7, 6, 2], [9, 3, 8, 5]]
      support: [[7, 6, 4, 9], [3, 6, 4, 2]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
    goal: Beat both the 3 and the 5. Choose both attacks before you press Done.
    solution: attack b b, attack c d, done
    solved_by: {kind: declared, seat: 0, attacks: 2}
    failed_by: {kind: fought, seat: 0, won: false}
    breaks: compare
    wrong: attack c b, attack b b
    hint: Your 7 can reach only the 3, so leave that one to it. Send your 6 against the 5.
    explanation: Each attack is a fight of its own, and all are settled at the same moment.

  - title: Help from behind
    key: Help from behind
    rules: support, support-face-up
    needs: attackers_get_support
    idea: >
      The cards in your back row are supports. One that is face up (white) adds its number to each front card that it
      points at. A face-down (blue) one adds nothing.
    options: {flips_per_turn: 0}
    position:
      attack: [[2, 4, 3, 2], [8, 9, 6, 9]]
      support: [[9, 3*, 8, 7], [3, 6, 4, 2]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
    goal: Beat the 6 in column c, with help from your face-up 3.
    solution: attack b c, done
    solved_by: {kind: fought, seat: 0, won: true}
    failed_by: {kind: fought, seat: 0, won: false}
    spare_moves: 3
    wrong: attack d c, done
    hint: The thin arrows show which cards the 3 helps. Attack with your 4.
    explanation: With the support's 3 added, your attacker had enough to beat the 6.

  - title: Defend
    key: Defend
    rules: defend, defend-limits, peek
    needs: flips_per_turn > 0
    idea: >
      When you are attacked, you turn up {{ count(flips_per_turn, 'support') }} before the fight. You may peek
      at your own face-down cards, so you can see their numbers. Your opponent cannot.
    options: {flips_per_turn: "{{ min(flips_per_turn, 3) }}"}
    position:
      attack: [[8, 4, 9, 7], [2, 7, 3, 6]]
      support: [[8, 6, 5, 9], [3, 6, 4, 2]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
      to_move: 1
    before: attack b b, done
    goal: A 7 is attacking your 4. Click the support that will save it.
    solution: "flip c{% if flips_per_turn > 1 %}, flip a{% endif %}{% if flips_per_turn > 2 %}, flip d{% endif %}"
    solved_by: {kind: fought, won: false}
    wrong: "flip b{% if flips_per_turn > 1 %}, flip a{% endif %}{% if flips_per_turn > 2 %}, flip d{% endif %}"
    hint: The 6 just behind your 4 points only to the sides. Find a support with an arrow that points at the 4.
    explanation: >
      4 + 5 = 9 against 7, so your 4 held{% if attacker_can_die %}, and the attacker is out{% endif %}. A support that
      you turn up stays up.

  - title: Restock
    key: Restock
    rules: restock, restock-who, phases
    idea: >
      At the end of {{ 'every' if both_restock else 'your own' }} turn you restock, which means filling your gaps.
      Supports slide forward, and new ones come from your library, the pile at your right.
    position:
      attack: [[null, 9, null, 2], [7, 3, 8, 9]]
      support: [[6, 4, 8, 5], [7, 6, 9, 4]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
    goal: Attack with your 9 and press Done. Then watch your gaps fill.
    solution: attack b b, done
    replies: "{{ 'flip a, ' * flips_per_turn }}"
    solved_by: {kind: refilled, seat: 0}
    spare_moves: 1
    wrong: attack a a
    hint: Click your 9, then the 3 that faces it, then Done.
    explanation: >
      Your supports slid forward, and the library filled the back row. Once the library runs out, your gaps stay. So a
      turn goes: Attack, Defend, Compare, Restock.

  - title: Win through an empty column
    key: Win through an empty column
    rules: empty-column, empty-column-when
    idea: Attack a column that has no card in either row, and you win the game. That is what the grinding is for.
    position:
      attack: [[8, 7, 9, 4], [9, null, null, 8]]
      support: [[null, 2, 3, null], [null, 6*, null, 7*]]
    goal: Both libraries have run out. Win the game.
    solution: attack c c, done
    solved_by: {kind: broke-through, seat: 0}
    spare_moves: 3
    wrong: attack b b
    hint: Column b still has a support, but column c is empty. Click your 9, then the gap that it faces, then Done.
    explanation: Any card can do it, however small. So guard your own columns when your library is low.

  - title: The Mighty 1
    key: The Mighty 1
    rules: mighty, mighty-when, mighty-effect
    needs: ones_are_mighty and has(1)
    idea: >
      A face-up 1 is a Mighty 1. Give it up, and it destroys any
      {{ 'one' if mighty_hits_face_down else 'face-up one' }} of your opponent's cards, near or far. To keep it for
      later, press Pass.
    position:
      attack: [[1, 4, 3, 5], [6, 2, 7, 9]]
      support: [[7, 6, 2, 8], [3, 6, 4, 2]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
    goal: Destroy the 9. Click your 1, and then the 9.
    solution: mighty a1 d1
    wrong: mighty a1 b1
    hint: Your 1 has a lightning bolt on it. The 9 is in column d.
    explanation: >
      Your smallest card took their biggest, and both are out. The table asks about your 1 before the attacks, before
      the fights and after them.

  - title: A 1 to the rescue
    key: A 1 to the rescue
    rules: mighty, mighty-effect
    needs: ones_are_mighty and has(1) and flips_per_turn > 0
    idea: A 1 is mighty in the back row too, as soon as it is turned up. It can destroy an attacker before the fight.
    options: {flips_per_turn: 1}
    position:
      attack: [[5, 7, 4, 8], [2, 9, 3, 6]]
      support: [[7, 6, 8, 1], [3, 6, 4, 2]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
      to_move: 1
    before: attack b b, done
    goal: A 9 attacks your 7, and no support points at the 7. Save it anyway.
    solution: flip d, mighty d2 b1
    failed_by: {kind: defeated, seat: 0}
    wrong: flip a
    hint: Click your face-down 1 to turn it up. Then click it again, and click the 9.
    explanation: With its attacker gone, the fight was called off.

  - title: One support, two fights
    key: One support, two fights
    core: no
    rules: support-face-up, defend-limits
    needs: flips_per_turn > 0
    idea: >
      However many attacks there are, you turn up only {{ count(house.flips_per_turn, 'support') }}
      {%- if house.flips_per_turn > 1 %}, and here just one{% endif %}. But a support gives its full number to every
      card that it points at.
    options: {flips_per_turn: 1}
    position:
      attack: [[4, 9, 3, 8], [7, 2, 8, 6]]
      support: [[9, 6, 8, 2], [3, 6, 4, 2]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
      to_move: 1
    before: attack a a, attack c c, done
    goal: Save both of your cards.
    solution: flip b
    wrong: flip a
    hint: The 9 and the 8 would each save one. Which support points at both?
    explanation: 4 + 6 = 10 against 7, and 3 + 6 = 9 against 8. Both attacks failed.

  - title: Two 1s open a column
    key: Two 1s open a column
    core: no
    rules: empty-column, mighty-effect
    needs: ones_are_mighty and has(1) and mighty_hits_face_down
    idea: >
      A Mighty 1 can hit a face-down card too, and the gap stays until the next Restock of its owner. So two 1s can
      win a game in its first turn.
    position:
      attack: [[1, 1, 7, 8], [9, 8, 9, 9]]
      support: [[7, 6, 2, 5], [3, 6, 4, 2]]
      libraries: [[3, 5, 6, 2], [4, 7, 3, 6]]
    goal: Win in this turn.
    solution: mighty a1 c1, mighty b1 c2, attack c c, done
    replies: "{{ 'flip a, ' * min(flips_per_turn, 3) }}"
    solved_by: {kind: broke-through, seat: 0}
    failed_by: {kind: began}
    spare_moves: 4
    wrong: mighty a1 a1, mighty b1 a2, attack c c, done
    hint: Destroy both cards of a column that your 7 or your 8 points at. Then attack it.
    explanation: Beware of an opponent with two face-up 1s, and keep one of your own to answer with.

  - title: The last line of defence
    key: The last line of defence
    core: no
    rules: empty-column-when
    needs: ones_are_mighty and has(1)
    idea: An attack on an empty column wins only at Compare. Until then, a Mighty 1 can stop it.
    position:
      attack: [[6, null, 1, 8], [9, 7, 3, null]]
      support: [[5*, null, null, null], [null, 4*, null, null]]
      to_move: 1
    before: pass, attack b b, attack a a, done
    goal: Two cards are attacking you. Do not lose the game.
    solution: mighty c1 b1
    wrong: mighty c1 a1
    hint: The 9 is the bigger card, but it is the 7 that attacks your empty column.
    explanation: You lost a 6, but not the game. The column is still empty, though.

  - title: Wiped out
    key: Wiped out
    core: no
    rules: wipe-out, wipe-out-when
    idea: >
      If your whole front row, the Attack Line, has been destroyed, you may turn up one support after your Restock.
    position:
      attack: [[null, null, null, null], [7, 5, 8, 6]]
      support: [[4, 7, 2, 5], [3, 6, 4, 2]]
      libraries: [[8, 6, 9, 7, 3], [4, 7, 3, 6]]
    goal: You cannot attack, so press Done. After the Restock, turn up the support that helps two cards.
    solution: done, flip c
    wrong: done, pass
    hint: Your new 6 points both left and right.
    explanation: >
      That 6 now adds to columns b and d,
      {{ 'in attack and in defence' if attackers_get_support else 'when they are attacked' }}.

  - title: The last card
    key: The last card
    core: no
    rules: last-card, last-card-which
    idea: When your library is down to one card and there is more than one gap, you look at that card and choose where it goes.
    position:
      attack: [[null, 9, 4, 3], [8, 2, 7, 9]]
      support: [[null, null, 7, null], [null, null, 6*, null]]
      libraries: [[5], []]
      phase: restock
    goal: Your last card is a 5. Put it where it stops your opponent from winning in the next turn.
    solution: place a
    wrong: place d
    hint: One of your columns is empty, and an 8 points at it. Click the back slot of that column.
    explanation: The 5 went in at the back and slid up, so the column is no longer empty.

  - title: Stalemate
    key: Stalemate
    core: no
    rules: stalemate, must-attack
    idea: >
      With no card that can attack, you make no attack. If your Restock then moves no card either, the turn is quiet.
      Two quiet turns in a row are a draw.
    position:
      attack: [[1, null, null, null], [null, null, null, 9]]
      phase: after-defend
      attacks: {d: d}
    goal: Their last card is attacking your empty column. You cannot win, so play for a draw.
    solution: mighty a1 d1, done
    replies: done
    solved_by: {kind: ended, ending: stalemate}
    wrong: pass
    hint: Click your Mighty 1, and then their 9. In your own turn, press Done.
    explanation: Neither side had a card left, so two quiet turns made a draw. That is very rare.

example:
  title: Five Mighty 1s in five turns
  seed: 4397378604635594810
  moves: >
    mighty c1 a1, attack d d, attack b b, done, flip c, attack b b, done, flip c, mighty b1 d1, attack a a, done,
    flip d, mighty d2 a1, pass, attack d c, done, flip b, pass, pass, mighty b2 b1, mighty a1 b2, attack b b,
    attack d c, done, flip a
  notes:
    - after: 0
      say: You watch this game from the bottom player's chair. You start, and there is a Mighty 1 in your front row.
    - after: 1
      say: The 1 has taken their best card. Next, both of your 9s attack smaller cards.
    - after: 4
      say: 9 against 7, and 9 against 6. Both look safe, but the defender now turns up a support. Step on slowly.
    - after: 5
      say: One little 3 helped in both fights. It turned 9 against 7 into 9 against 10, but the other was a tie, so you won it.
    - after: 7
      say: Their 7 attacks your 8, and their face-up 3 makes it 10. You must turn up a support.
      answer: The 5 points at your 8, and makes it 13. A 1 would add only one, though it could then have struck.
    - after: 13
      say: They have used two Mighty 1s, on your 9 and your 7. Now one of your own has slid up to the front.
    - after: 16
      say: Their 4 and its support make 7, against your 7. A tie would go to them.
      answer: Turning up the 1 makes it 8 against 7. Better still, you now have two face-up 1s.
    - after: 19
      say: Your turn, with two Mighty 1s, and they have none showing.
      answer: Two 1s can empty a column. Column b will do, because your 8 points at it.
      accept: ["mighty ?? b?"]
    - after: 21
      say: Both cards of column b are gone.
      answer: The 8 attacks the empty column. Only a Mighty 1 could stop it now.
    - after: 25
      say: They turned up a 6, not a 1, so the 8 broke through. You win.
