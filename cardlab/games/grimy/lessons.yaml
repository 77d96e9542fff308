format: 2
game: grimy
lessons:
  - title: Follow the colour
    key: Follow the colour
    rules: follow-colour, deal
    idea: >
      Everyone starts with {{ count(house.hand_size, 'card') }}, and wants to get rid of them. On your turn, put one
      on the pile in the middle. It must have the same colour as the top card.
      {% if first_hand != house.hand_size %}Here you have {{ spelt(first_hand) }}.{% endif %}
    options: {players: 2}
    position:
      hands:
        - ["{{ first(first_hand, 'red 5, blue 7, green 2, black 1, green 9, blue 10, black 8, green 5, blue 4, black 9') }}"]
        - ["{{ first(first_hand, 'red 9, blue 1, green 4, black 6, green 6, blue 2, black 7, green 1, blue 8, black 2') }}"]
      top: red 3
    goal: Click the card in your hand that has the pile's colour.
    solution: red 5
    replies: red 9
    wrong: blue 7
    hint: The pile shows a red card, marked with a heart. Find the red one in your hand.
    explanation: >
      Red goes on red. Then Bot 1 did the same. Leave the Knock button for now: it has a lesson of its own.

  - title: Match the number
    key: Match the number
    rules: match-number
    idea: A card with the same number as the top card can be played too, in any colour. Then its colour takes over.
    options: {players: 2}
    position:
      hands: [[green 2, blue 7, blue 10, black 1], [red 9, red 4, blue 1, black 6]]
      top: red 7
    goal: You have no red. Play a card anyway.
    solution: blue 7
    replies: blue 1
    wrong: draw
    hint: The top card is a 7. Do you have one?
    explanation: A 7 goes on a 7. The colour changed to blue, so Bot 1 had to play blue.

  - title: Draw when you must
    key: Draw when you must
    rules: drawn-card, must-draw, draw-choice, drawn-card-limits
    idea: >
      Nothing to play? {% if draw_until_playable %}Draw from the deck, the face-down heap, until you get a card that
      you may play.{% else %}Draw one card from the deck, the face-down heap. If it has the pile's colour, you may
      play it at once.{% endif %}
    options: {players: 2}
    position:
      hands: [[green 2, blue 7, black 1], [red 9, red 4, blue 1, black 6]]
      top: red 3
      stock: [red 8]
    goal: Click the deck to draw, and play the new card if you can.
    solution: draw, red 8
    wrong: draw, keep
    hint: Click the deck. The card that you get is red, so click that too.
    explanation: >
      A lucky draw! {% if not draw_until_playable %}Any other colour would have stayed in your hand, and ended your
      turn.{% endif %} {% if draw_when == 'any' %}You may draw even when you could
      play.{% elif draw_when == 'no_play' %}You may draw only when you have nothing to play.{% else %}You may not draw
      while you hold the pile's colour.{% endif %}

  - title: The G
    key: The G
    rules: wild, wild-limits
    needs: has('G')
    idea: A G goes on any card, and you choose the new colour. Choose one that you have plenty of.
    options: {players: 2}
    position:
      hands: [[G, green 2, green 6, green 9, blue 7], [red 9, red 4, green 1, black 6]]
      top: red 3
    goal: Play your G, and name the colour that suits your hand best.
    solution: G green
    replies: green 1
    wrong: G blue
    hint: Click the G, then a colour. Which colour do you hold three of?
    explanation: Now the colour is green, and you have three cards that you can play.

  - title: Skip
    key: Skip
    rules: skip
    needs: has('skip')
    idea: >
      A Skip (⊘) makes the next player lose a turn. It must have the pile's colour{% if actions_match %}, or go on
      another Skip{% endif %}.
    options: {players: 3}
    position:
      hands: [[blue 4, blue skip, red skip, green 8], [blue 9], [blue 1, red 2, black 5, green 5]]
      top: blue 6
    goal: Bot 1 plays next, and has only one card left. Make it lose its turn.
    solution: blue skip
    replies: blue 1
    wrong: blue 4
    hint: You hold two Skips, but only one is blue.
    explanation: Play jumped over Bot 1, straight to Bot 2.

  - title: Reverse
    key: Reverse
    rules: reverse
    needs: has('reverse')
    idea: >
      Turns go clockwise. A Reverse (⇄) sends them the other way round. It must have the pile's
      colour{% if actions_match %}, or go on another Reverse{% endif %}.
    options: {players: 4}
    position:
      hands: [[green 4, green reverse, red 8, black 2], [green 9], [red 1, red 2, blue 5], [green 1, black 3, black 9]]
      top: green 6
    goal: Bot 1 has one card again. Send play away from it.
    solution: green reverse
    replies: green 1
    wrong: green 4
    hint: Play the card with two arrows.
    explanation: Bot 3 went next instead. The arrow under the pile always shows the way.

  - title: Draw two
    key: Draw two
    rules: draw-penalty
    needs: has('+2')
    idea: >
      After a +2, the next player must take two cards from the deck, and loses the turn. A +2 must have the pile's
      colour{% if actions_match %}, or go on another +2{% endif %}. It does not match the number 2.
    options: {players: 3}
    position:
      hands: [[red 4, red +2, green 8, blue 3], [red 9, blue 2], [red 1, black 5, green 5]]
      top: red 6
    goal: Make Bot 1 draw two cards.
    solution: red +2
    replies: draw
    solved_by: {kind: paid, seat: 1, cards: 2}
    wrong: red 4
    hint: Play the card that says +2.
    explanation: Bot 1 went from two cards to four, and did not get to play.

  - title: Pass it on
    key: Pass it on
    rules: stack-twos, stack-colour
    needs: stacking and has('+2')
    idea: >
      When a +2 is played at you, you may answer with a +2 of any colour instead of drawing. The cards add up, and the
      next player owes them all. This is a chain.
    options: {players: 3}
    position:
      hands: [[red 4, blue +2, green 8, G], [red 9, blue 2, black 7], [red +2, black 5, green 5]]
      top: red 6
      to_move: 2
    before: red +2
    goal: You owe two cards. Make Bot 1 take four instead.
    solution: blue +2
    replies: draw
    solved_by: {kind: paid, seat: 1, cards: 4}
    wrong: draw
    hint: Your +2 is blue, but in a chain its colour does not matter.
    explanation: 2 and 2 made 4. With a +2 of its own, Bot 1 could have passed on 6.

  - title: The chain of 15
    key: The chain of 15
    rules: stack-big, big-draws
    needs: stacking and has('+5') and has('+10')
    idea: >
      The +5 and the +10 are the big draw cards. {% if big_draws_need_black %}They can be played only when the pile
      has their colour, black.{% else %}They go on any colour.{% endif %} Each one answers the other.
    options: {players: 3}
    position:
      hands: [[black 4, black +10, black +2, green 8], [red 9, blue 2, black 7], [black +5, red 5, green 5]]
      top: black 6
      to_move: 2
    before: black +5
    goal: You owe five cards. Make Bot 1 take 15 instead.
    solution: black +10
    replies: draw
    solved_by: {kind: paid, seat: 1, cards: 15}
    wrong: "{{ 'draw' if mixed_stacks else 'black +2' }}"
    hint: >
      {% if mixed_stacks %}Your +2 would make only 7.{% else %}A +2 does not answer a +5.{% endif %} Try your other
      draw card.
    explanation: 5 and 10 made 15, and Bot 1 took them all.

  - title: Knock, and win
    key: Knock, and win
    rules: call, dummy-card, win-round, single
    idea: >
      The first player with no cards wins. But before you go down to one card, you must knock and say “Grimy”. If you
      forget, or play a wrong card, you get an extra card.
    options: {players: 2, mode: single}
    strict: yes
    position:
      hands: [[red 4, red 8], [red 9, blue 2, black 7, green 1]]
      top: red 6
    goal: Press Knock, then play your two cards and win.
    solution: pick knock, red 4, red 8
    replies: red 9
    solved_by: {kind: ended}
    failed_by: {kind: erred}
    wrong: red 4
    hint: Press the Knock button under your hand first, and only then click a card.
    explanation: You won! When you play the bots, the table knocks for you, unless you make it a strict table.

  - title: The first card counts
    key: The first card counts
    core: no
    rules: first-card, first-card-effect
    needs: first_card_binds and has('+10')
    idea: The card turned up at the start counts as if someone had played it, even a +5 or a +10.
    options: {players: 3}
    seed: 116
    goal: The game has just been dealt, and the first card is a +10. Take what you owe.
    solution: draw
    solved_by: {kind: paid, seat: 0, cards: 10}
    wrong: keep
    hint: >
      {% if stacking %}You have no card that answers it.{% endif %} Click the deck.
    explanation: Ten more cards before you have played one! Luckily, that is rare.

  - title: No escape
    key: No escape
    core: no
    rules: wild-limits, stack-apart
    needs: not wild_escapes_draw and has('G') and has('+2')
    idea: >
      A G cannot save you from cards that you owe. {% if not (mixed_stacks and stacking) %}And the +5 and the +10 do
      not answer a +2.{% endif %}
    options: {players: 3}
    position:
      hands:
        - [G, "{{ 'red 5' if mixed_stacks and stacking else 'black +5' }}", black 3, green 8]
        - [red 9, blue 2, black 7]
        - [black +2, red 5, green 5]
      top: black 6
      to_move: 2
    before: black +2
    goal: Try your cards, and then do the only thing that you can.
    free_tries: yes
    solution: draw
    wrong: G red
    hint: Click the deck to take the two cards.
    explanation: >
      {% if not stacking %}No card answers a +2.{% elif mixed_stacks %}Only another draw card answers a
      +2.{% elif has_rule('other-draws') %}Only another small draw card answers a +2.{% else %}Only another +2 answers
      a +2.{% endif %}

  - title: Black first
    key: Black first
    core: no
    rules: big-draws, wild
    needs: big_draws_need_black and has('G') and has('+5')
    idea: The +5 and the +10 have to wait for black. A G can bring it.
    options: {players: 2}
    position:
      hands: [[G, black +5, red 2, green 8], [black 9, blue 2, blue 7]]
      top: blue 6
    goal: In two turns, make Bot 1 draw five.
    solution: G black, black +5
    replies: black 9, draw
    solved_by: {kind: paid, seat: 1, cards: 5}
    wrong: black +5
    hint: Play the G and name black. Play the +5 on your next turn.
    explanation: After a G, the colour that you name is the pile's colour, for every card.

  - title: Counting the points
    key: Counting the points
    core: no
    rules: scoring, extended, scoring-two
    idea: >
      You can also play several rounds for points, up to {{ target_score }}. A round's winner gains {{ win_points }}.
      The others lose points for the cards that they still hold: {{ cost('5') }} for a 1 to 5,
      {{ cost('6') }} for a 6 to 10, and {{ cost('G') }} for a G, Skip or Reverse.
    options: {players: 2, mode: extended}
    all_up: yes
    position:
      hands: [[red 4], [green skip, blue 5, black reverse]]
      top: red 6
    goal: Work out what Bot 1's three cards will cost it. Then play your last card, and see the score sheet.
    solution: red 4
    solved_by: {kind: scored, seat: 1, points: -35}
    wrong: draw
    hint: Click your red 4.
    explanation: >
      A Skip, a 5 and a Reverse cost {{ cost('skip') }} + {{ cost('5') }} + {{ cost('reverse') }}, so
      Bot 1 scored {{ points('scored', seat=1) }}. A +2 would cost {{ cost('+2') }}, the +5 {{ cost('+5') }}
      and the +10 {{ cost('+10') }}.

  - title: Back from below zero
    key: Back from below zero
    core: no
    rules: last-card, scoring
    idea: >
      Scores can go below zero, and the next win adds its {{ win_points }} all the same. Any card may be your last.
    options: {players: 2, mode: extended, rounds: "{{ max(rounds, 2) }}", target_score: "{{ max(target_score, 11) }}"}
    position:
      hands: [[red +2], [green 3, blue 5]]
      top: red 6
      round: 2
      scores: [-35, 10]
    goal: This time it is you who are on -35. Win the round.
    solution: red +2
    solved_by: {kind: scored, seat: 0}
    wrong: draw
    hint: You may go out on a +2.
    explanation: >
      Your -35 and {{ win_points }} make {{ event('scored', seat=0).total }}. The round ended at once, so nobody drew
      for your +2.

  - title: A tournament
    key: A tournament
    core: no
    rules: reverse-two, tournament
    idea: >
      Two or three can play a tournament. It has {{ count(rounds, 'round') }} and no points. Whoever wins the most
      rounds takes it.
    options: {players: 2, mode: tournament}
    position:
      hands: [[blue skip, "{{ 'blue 4' if reverse_skips else 'blue reverse' }}"], [blue 3]]
      top: blue 6
      round: "{{ rounds }}"
      scores: ["{{ rounds // 2 }}", "{{ (rounds - 1) // 2 }}"]
    goal: This is the last round, and Bot 1 is on its last card. Win the tournament.
    solution: "blue skip, {{ 'blue 4' if reverse_skips else 'blue reverse' }}"
    solved_by: {kind: went-out, seat: 0}
    wrong: "{{ 'blue 4' if reverse_skips else 'blue reverse' }}"
    hint: >
      {{ rule('reverse-two') }} A Skip gives you another turn.
    explanation: >
      You won {{ count(rounds // 2 + 1, 'round') }} out of {{ spelt(rounds) }}, and with that the tournament.

  - title: A G to the rescue
    rules: wild-limits
    needs: wild_escapes_draw and has('G') and has('+2')
    idea: In your game, a G can save you from cards that you owe.
    options: {players: 3, wild_escapes_draw: yes}
    position:
      hands: [[G, green 3, green 8], [red 9, blue 2, black 7], [black +2, red 5, green 5]]
      top: black 6
      to_move: 2
    before: black +2
    goal: You owe two cards. Get out of drawing them.
    solution: G green
    solved_by: {kind: escaped}
    wrong: draw
    hint: Click the G, and then a colour.
    explanation: The G cancelled the two cards, so nobody draws them.

  - title: Swap hands
    core: no
    rules: swap
    needs: has_rule('swap')
    idea: Your deck has Swap cards. After you play one, you choose another player, and you trade your whole hands.
    options:
      players: 3
      deck: &other-cards
        - [colour, card, copies]
        - [red, 4, 12]
        - [red, swap, 2]
        - [blue, 7, 12]
        - [green, 2, 12]
        - [any, wild draw 4, 2]
    position:
      hands: [[red swap, blue 7, blue 7, green 2, green 2], [blue 7, blue 7, green 2, green 2, red 4], [red 4, red 4]]
      top: red 4
    goal: Play your Swap, and take the smallest hand at the table.
    solution: red swap, swap with 2
    wrong: red swap, swap with 1
    hint: Click the Swap. Then choose Bot 2, who has only two cards.
    explanation: You gave away four cards, and got two.

  - title: Wild draw cards
    core: no
    rules: wild-draw
    needs: has_rule('wild-draw')
    idea: Your deck has wild draw cards, like this G +4. It goes on any card, you name the colour, and the next player draws.
    options: {players: 2, deck: *other-cards}
    position:
      hands: [[G +4, blue 7, blue 7], [green 2, red 4]]
      top: red 4
    goal: Make Bot 1 draw four cards, and name the colour that suits your hand.
    solution: G +4 blue
    replies: draw
    wrong: G +4 green
    hint: Click the G +4, and then the colour of your other cards.
    explanation: Bot 1 took four cards and lost its turn, and now the colour is yours.

example:
  title: A patient hand of black cards
  options: {players: 3, mode: single}
  seed: 5613825497822505291
  moves: >
    green skip, green 7, green 1, green 8, green 2, blue 2, blue 6, green 6, draw, green 10, green 3, draw,
    green 7, green 4, red 4, red 3, draw, red 8, draw, green 8, draw, G black, draw, draw, black reverse, draw,
    black 4, draw, black 1, draw, draw, black +2, blue +2, green +2, black +2
  notes:
    - after: 0
      say: >
        You watch this game from one player's chair. You have three black cards, two of them +2s,
        but the pile is green. Those cards will have to wait.
    - after: 1
      say: The Skip went first. It has no number to match, so it is good to play one while the colour suits.
    - after: 5
      say: The pile shows green 2, and you have no green.
      answer: Blue 2 matches the number. A +2 is not a 2, so the black ones could not be played.
    - after: 11
      say: No green and no 3, so it is time to draw again. Meanwhile both bots are running out of cards.
    - after: 21
      say: You have just drawn a G, and may play it at once. All your other cards are black.
      answer: Naming black makes every card in your hand playable. Nobody has played black yet, so the bots may have none.
    - after: 24
      say: It worked. Both bots had to draw.
    - after: 28
      say: You have three cards left, and all can be played.
      answer: The 1 goes first, to keep the pair of +2s. If one starts a chain that comes back round, the other answers it.
    - after: 34
      say: Both bots answered, and the chain has come all the way round. You owe 6.
      answer: The second +2 answers the chain, and it is your last card.
    - after: 35
      say: You win. The round ends at once, so nobody draws the 8.
