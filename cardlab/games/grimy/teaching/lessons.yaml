game: grimy
lessons:
  - title: Follow the colour
    key: Follow the colour
    rules: deal, follow-colour
    idea: >
      Everyone starts with seven cards, and takes turns to put one on the pile in the middle.
      Your hand is at the bottom. The card that you play must have the same colour as the top of the pile.
      The Knock button comes in a later lesson.
    options: {players: 2}
    position:
      hands:
        - [red 5, green 2, green 9, blue 7, blue 10, black 1, black 8]
        - [red 9, green 4, green 6, blue 1, blue 2, black 6, black 7]
      top: red 3
    goal: Click a card that has the pile's colour.
    solution: red 5
    replies: red 9
    wrong: blue 7
    hint: The pile shows a red card, marked with a heart. Find the red one in your hand.
    explanation: Red goes on red. Then Bot 1 did the same. Each card that you play brings you nearer to winning.

  - title: Match the number
    key: Match the number
    rules: match-number
    idea: A card with the same number as the top card may be played in any colour. Its colour then takes over.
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
    rules: must-draw, draw-choice, drawn-card
    idea: >
      With nothing to play, you draw one card from the deck, the face-down heap. If it has the pile's colour you may
      play it at once, or keep it. You may never draw while you hold that colour.
    options: {players: 2}
    position:
      hands: [[green 2, blue 7, black 1], [red 9, red 4, blue 1, black 6]]
      top: red 3
      stock: [red 8]
    goal: Click the deck to draw, and play the new card if you can.
    solution: draw, red 8
    wrong: draw, keep
    hint: Click the deck. The card that you get is red, so click that too.
    explanation: A lucky draw! Any other colour would have stayed in your hand, and ended your turn.

  - title: The G
    key: The G
    rules: wild, wild-limits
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
    idea: A Skip (⊘) makes the next player lose a turn. It has no number to match, so it must have the pile's colour.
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
    idea: Turns go clockwise. A Reverse (⇄) sends them the other way round. It too must have the pile's colour.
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
    idea: >
      After a +2, the next player owes two cards. They take them from the deck, and lose their turn.
      A +2 must have the pile's colour, and does not match the number 2.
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
    idea: >
      When a +2 is played at you, you may answer with a +2 of any colour instead of drawing.
      The cards owed add up. This is a draw chain.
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
    rules: big-draws, stack-big
    idea: >
      There is one +5 and one +10. Both are black, and can be played only when the colour is black.
      Each answers the other.
    options: {players: 3}
    position:
      hands: [[black 4, black +10, black +2, green 8], [red 9, blue 2, black 7], [black +5, red 5, green 5]]
      top: black 6
      to_move: 2
    before: black +5
    goal: You owe five cards. Pass the chain on.
    solution: black +10
    replies: draw
    solved_by: {kind: paid, seat: 1, cards: 15}
    wrong: black +2
    hint: A +2 does not answer a +5. Your other draw card does.
    explanation: 5 and 10 made 15, and Bot 1 took them all.

  - title: Knock, and win
    key: Knock, and win
    rules: call, dummy-card, win-round, single
    idea: >
      The first player with no cards wins. But when you go down to one card you must knock and say “Grimy”.
      Forgetting is a mistake, like playing a wrong card or out of turn, and costs you an extra card from the deck,
      the dummy card. This table is strict: it gives no hints, and mistakes cost.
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
    explanation: You won. In the Play tab the table knocks for you, unless you make it a strict table.

  - title: The first card counts
    key: The first card counts
    core: no
    rules: first-card, first-card-effect
    idea: The card turned up at the start counts as if someone had played it, even a +5 or a +10.
    options: {players: 3}
    seed: 116
    goal: The game has just been dealt, and the first card is a +10. Take what you owe.
    solution: draw
    solved_by: {kind: paid, seat: 0, cards: 10}
    wrong: keep
    hint: Only the +5 could answer it. Click the deck.
    explanation: Ten more cards before you have played one! Luckily, that is rare.

  - title: No escape
    key: No escape
    core: no
    rules: wild-limits, stack-apart
    idea: A G cannot save you from cards that you owe. And the +5 and the +10 do not answer a +2.
    options: {players: 3}
    position:
      hands: [[G, black +5, black 3, green 8], [red 9, blue 2, black 7], [black +2, red 5, green 5]]
      top: black 6
      to_move: 2
    before: black +2
    goal: Try your G and your +5, and then do the only thing that you can.
    solution: draw
    wrong: G red
    hint: Click the deck to take the two cards.
    explanation: Only another +2 answers a +2.

  - title: Black first
    key: Black first
    core: no
    rules: big-draws, wild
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
    explanation: After a G, the colour named is the current colour, for every card.

  - title: Counting the points
    key: Counting the points
    core: no
    rules: extended, scoring
    idea: >
      Extended play goes on for several rounds, to 150 points. A round's winner gains 50. The others lose points
      for the cards that they hold: 5 for a 1 to 5, 10 for a 6 to 10, 15 for a G, Skip or Reverse,
      20 for the +5 and 25 for the +10. The Rules tab gives the cost of a +2.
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
    explanation: A Skip, a 5 and a Reverse cost 15 + 5 + 15, so Bot 1 scored -35. Then the next round was dealt.

  - title: Back from below zero
    key: Back from below zero
    core: no
    rules: scoring, last-card
    idea: Scores can go below zero, and the next win adds its 50 all the same. Any card may be your last.
    options: {players: 2, mode: extended}
    position:
      hands: [[red +2], [green 3, blue 5]]
      top: red 6
      round: 2
      scores: [-35, 50]
    goal: This time it is you who are on -35. Win the round.
    solution: red +2
    solved_by: {kind: scored, seat: 0, total: 15}
    wrong: draw
    hint: You may go out on a +2.
    explanation: -35 and 50 make 15. The round ended at once, so nobody drew for your +2.

  - title: A tournament
    key: A tournament
    core: no
    rules: tournament, reverse-two
    idea: >
      Two or three can play a tournament. There are seven rounds and no points, and the most round wins takes it.
    options: {players: 2, mode: tournament}
    position:
      hands: [[blue skip, blue reverse], [blue 3]]
      top: blue 6
      round: 7
      scores: [3, 3]
    goal: It is three rounds each, and Bot 1 is on its last card. Win the last round.
    solution: blue skip, blue reverse
    solved_by: {kind: went-out, seat: 0}
    wrong: blue reverse
    hint: With two players a Reverse changes nothing, but a Skip gives you another turn.
    explanation: Four rounds to three wins the tournament.

example:
  title: A patient hand of black cards
  options: {players: 3}
  seed: 5613825497822505291
  moves: >
    green skip, green 7, green 1, green 8, green 2, blue 2, blue 6, green 6, draw, green 10, green 3, draw,
    green 7, green 4, red 4, red 3, draw, red 8, draw, green 8, draw, G black, draw, draw, black reverse, draw,
    black 4, draw, black 1, draw, draw, black +2, blue +2, green +2, black +2
  notes:
    - after: 0
      say: >
        You watch this game from one player's chair. The hand has three black cards, two of them +2s,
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
