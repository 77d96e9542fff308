format: 2
game: run-the-gamut
lessons:
  - title: Keep the row in order
    key: Keep the row in order
    rules: fit, deal
    idea: >
      Everyone starts with {{ count(house.pictures_each, 'picture') }}, and wants to get rid of them. Here you have
      three left. The row in the middle must stay in order: this one goes from Smallest to Biggest.
    options: {players: 4, disagreement: 0}
    position:
      hands: [[whale, ant, elephant], [rose, key], [soap, egg], [drum, bus]]
      scale: Smallest to Biggest
      row: [mouse, dog]
    goal: Click a picture in your hand. Then click the empty space where it belongs.
    solution: right whale
    solved_by: {kind: laid}
    failed_by: {kind: laid, bluff: true}
    breaks: fit
    wrong: left whale
    hint: A whale is bigger than a dog, so it goes on the far right.
    explanation: The row still goes from small to big, and you have one picture fewer.

  - title: Squeeze one in
    key: Squeeze one in
    rules: three-slots
    idea: >
      There are three spaces, called slots: one at each end of the row, and one just left of the rightmost card.
    options: {players: 4, disagreement: 0}
    position:
      hands: [[car, horse, bicycle], [rose, key], [soap, egg], [drum, bus]]
      scale: Slowest to Fastest
      row: [snail, tortoise, rocket]
    goal: Nothing of yours is slower than a snail, or faster than a rocket. Lay a picture in order anyway.
    solution: inside horse
    solved_by: {kind: laid, slot: inside}
    failed_by: {kind: laid, bluff: true}
    breaks: fit
    wrong: right car
    hint: Click a picture, and then the slot between the tortoise and the rocket.
    explanation: It is faster than a tortoise and slower than a rocket, so it fits between them.

  - title: Three in one turn
    key: Three in one turn
    rules: three-slots, slots-fixed
    idea: In one turn you may use each slot once, so you can lay up to three pictures. To stop sooner, press End my turn.
    options: {players: 4, disagreement: 0}
    position:
      hands: [[ant, mountain, sheep], [rose, key], [soap, egg], [drum, bus]]
      scale: Smallest to Biggest
      row: [mouse, cat, elephant]
    goal: Lay all three of your pictures, and keep the row in order.
    solution: left ant, inside sheep, right mountain
    solved_by: {kind: went-out}
    failed_by: {kind: laid, bluff: true}
    breaks: fit
    wrong: left ant, right sheep
    hint: The ant goes first, the sheep just left of the elephant, and the mountain last.
    explanation: Three is the most for one turn. It emptied your hand, which is the way to win.

  - title: Pass
    key: Pass
    rules: pass
    idea: Turns go clockwise. You never have to lay a picture. If you pass, you can still lay some on your next turn.
    options: {players: 4}
    position:
      hands: [[cat, dog, rabbit], [rose, key], [soap, egg], [drum, bus]]
      scale: Smallest to Biggest
      row: [ant, mouse, elephant, whale]
    goal: Your pets belong between the mouse and the elephant, but there is no slot there. Let your turn go by.
    solution: pass
    wrong: inside dog
    hint: Press Pass.
    explanation: Passing costs no cards. Your pictures will wait for a row that suits them.

  - title: Sweep, and start a new row
    key: Sweep, and start a new row
    rules: sweep, open-run, cards
    idea: >
      When everyone has passed, whoever laid the last picture sweeps the row away. That player chooses a new scale,
      such as Slowest to Fastest, and lays just one picture to start a new row.
    options: {players: 4}
    position:
      hands: [[cat, dog, rabbit], [rose, key], [soap, egg], [drum, bus]]
      scale: Smallest to Biggest
      row: [ant, mouse, elephant, whale]
      passes: 3
      gamut_stock: [Quietest to Loudest, Slowest to Fastest, Ugly to Beautiful, Serious to Silly]
    goal: You laid the whale, and the others have all passed. Pass too, choose a scale, and start a new row.
    solution: pass, scale Quietest to Loudest, open cat
    solved_by: {kind: opened}
    failed_by: {kind: laid}
    wrong: inside dog
    hint: Press Pass. Then click any scale, and any picture in your hand.
    explanation: >
      A new row is called a run. Starting one gets rid of a picture, and lets you choose a scale that suits your hand.

  - title: Challenge!
    key: Challenge!
    rules: challenge, challenge-won, cards
    needs: challenges_each > 0
    idea: >
      Is a picture out of order? Then challenge it! That takes a Challenge card: one of the red flags (⚑) by your
      name. Everybody votes on whether the picture fits, or is a misfit.
    options: {players: 4}
    position:
      hands: [[cat, dog, rabbit], [rose, key], [soap, egg], [drum, bus]]
      scale: Smallest to Biggest
      row: [ant, mouse, sheep, horse, strawberry]
      defendant: 3
      laid: {left: ant, right: strawberry}
    goal: Bot 3 has just laid two pictures. Challenge the one that is out of order, and vote against it.
    solution: challenge strawberry, vote misfit
    replies: vote misfit, vote misfit, vote fits
    solved_by: {kind: took-back, card: strawberry}
    failed_by: {kind: challenged, card: ant}
    breaks: fit
    wrong: challenge ant
    hint: Is a strawberry bigger than a horse? Press Challenge strawberry, and then Misfit.
    explanation: >
      You won the vote, so you keep your Challenge card. Bot 3 took the strawberry back, and had to draw
      one more picture as well.

  - title: A tie keeps the picture
    key: A tie goes to the defendant
    rules: vote, vote-secret, challenge-lost
    needs: challenges_each > 0
    idea: >
      Everybody votes in secret, even the player who laid the picture, who is called the defendant. A challenge needs
      more than half of the votes.
    options: {players: 4}
    seed: 7
    position:
      hands: [[cat, dog, rabbit], [rose, key], [soap, egg], [drum, bus]]
      scale: Boring to Exciting
      row: [socks, book, football, guitar]
      defendant: 2
      to_move: 3
      laid: {right: guitar}
      challenge_cards: [0, 0, 1, 1]
    before: challenge guitar, vote misfit
    goal: Is a guitar more exciting than a football? There is no right answer. This time, vote to let it stay.
    solution: vote fits
    replies: vote misfit, vote fits, allow
    solved_by: {kind: discarded}
    wrong: vote misfit
    hint: Press Fits.
    explanation: It was two votes each, so the guitar stayed. Bot 3 lost the challenge, and with it a Challenge card.

  - title: Save your Challenge cards
    key: Save your Challenge cards
    rules: challenge-lost, challenge-when
    needs: challenges_each > 0
    idea: >
      You get only {{ count(house.challenges_each, 'Challenge card') }} for the whole game, and a lost vote costs you
      one. Challenge only when you think that the others will agree.
    options: {players: 4}
    position:
      hands: [[cat, dog, rabbit], [rose, key], [soap, egg], [drum, bus]]
      scale: Coldest to Hottest
      row: [ice cube, cup of tea, volcano]
      defendant: 3
      laid: {right: volcano}
      challenge_cards: [1, 1, 1, 1]
    goal: Bot 3 has laid the volcano. Decide what to do, and keep your last Challenge card.
    solution: allow
    replies: allow, allow
    wrong: challenge volcano
    hint: Everyone will agree that a volcano is hotter than tea. Press No challenge.
    explanation: A challenge would have lost, and left you with no way to stop a real misfit later.

  - title: Go out, and wait
    key: Go out, and wait
    rules: win, win-when
    idea: >
      The first player to lay all their pictures wins, but not at once{% if house.challenges_each %}: the last picture
      can still be challenged{% endif %}. You have won when somebody else lays a picture, or all the others pass.
    options: {players: 4, disagreement: 0}
    position:
      hands: [[fireworks], [snail, key], [soap, egg], [drum, bus]]
      scale: Quietest to Loudest
      row: [mouse, cat, dog]
    goal: Lay your last picture where nobody could object, and win.
    solution: right fireworks
    replies: "{% if challenges_each %}allow, allow, allow,{% endif %} left snail"
    solved_by: {kind: ended}
    failed_by: {kind: laid, seat: 0, bluff: true}
    breaks: fit
    wrong: left fireworks
    hint: Fireworks are louder than a dog.
    explanation: Bot 1 laid a picture after yours. Only then could you say that you had won.

  - title: Keep count
    key: Keep count
    rules: counting, secret-count, win
    needs: challenges_each > 0
    idea: >
      Nobody has to say how many pictures they hold, so the other hands always look the same, even when they are
      empty. Keep count yourself. Bot 3 had just one picture before this turn.
    options: {players: 4}
    position:
      hands: [[cat, dog, rabbit], [rose, key], [soap, egg], []]
      scale: Slowest to Fastest
      row: [snail, horse, car, bicycle]
      defendant: 3
      laid: {right: bicycle}
    goal: Stop Bot 3 from winning.
    solution: challenge bicycle, vote misfit
    replies: vote misfit, vote misfit, vote fits
    solved_by: {kind: took-back}
    failed_by: {kind: allowed}
    wrong: allow
    hint: The bicycle was Bot 3's last picture, and it is slower than a car. Challenge it, and vote Misfit.
    explanation: Bot 3 was a moment from winning. Now it holds the bicycle and one more, and the game goes on.

  - title: Two on the left
    key: Two on the left
    core: no
    rules: slots-fixed
    idea: When the row is one card, that card is both first and last. So two slots are on its left.
    options: {players: 4, disagreement: 0}
    position:
      hands: [[bee, cat], [rose, key], [soap, egg], [drum, bus]]
      scale: Smallest to Biggest
      row: [elephant]
    goal: Lay both of your pictures, in order.
    solution: left bee, inside cat
    solved_by: {kind: went-out}
    failed_by: {kind: laid, bluff: true}
    breaks: fit
    wrong: left cat, inside bee
    hint: The bee goes in the slot on the far left, and the cat between it and the elephant.
    explanation: The slots stay where they were when your turn began, whichever you fill first.

  - title: Get away with it
    key: Get away with it
    core: no
    rules: fit-is-opinion
    idea: >
      Only a challenge can remove a picture. {% if challenges_each %}So watch the flags, which show who can still make
      one.{% else %}And in this game nobody has a Challenge card.{% endif %}
    options: {players: 4}
    position:
      hands: [[cat, dog, rabbit], [rose, key], [soap, egg], [drum, bus]]
      scale: Smallest to Biggest
      row: [ant, mouse, elephant, whale]
      challenge_cards: ["{{ min(challenges_each, 1) }}", 0, 0, 0]
    goal: None of your pictures fits, but the bots have no Challenge cards. Win the game.
    solution: left rabbit, inside cat, right dog
    replies: left key
    solved_by: {kind: ended}
    failed_by: {kind: [passed, stopped], seat: 0}
    wrong: pass
    hint: Put a picture in each of the three slots.
    explanation: Laying a picture that you know to be out of order is a bluff. Here nobody could call it.

  - title: One vote for each picture
    key: One vote for each picture
    core: no
    rules: challenge, challenge-when
    needs: challenges_each > 0
    idea: >
      A picture can be challenged only once. But until a challenge is won, the other pictures of that turn
      are still open to one.
    options: {players: 4}
    position:
      hands: [[cat, dog, rabbit], [rose, key], [soap, egg], [drum, bus]]
      scale: Cheapest to Priciest
      row: [castle, pencil, book, bicycle, lollipop]
      defendant: 3
      laid: {left: castle, right: lollipop}
      upheld: [lollipop]
      challenge_cards: [1, 1, 1, 1]
    goal: The lollipop has somehow survived a vote. Send a picture back all the same.
    solution: challenge castle, vote misfit
    replies: vote misfit, vote misfit, vote fits
    solved_by: {kind: took-back}
    failed_by: {kind: allowed}
    wrong: challenge lollipop
    hint: A castle costs more than a pencil. Challenge it, and vote Misfit.
    explanation: The castle went back. A challenge that is won ends the turn's challenges.

  - title: The safest last picture
    key: The safest last picture
    core: no
    rules: sweep-who, challenge, win-when
    needs: challenges_each > 0
    idea: The picture that opens a run cannot be challenged. So the leader can go out in perfect safety.
    options: {players: 4}
    position:
      hands: [[cat], [rose, key], [soap, egg], [drum, bus]]
      scale: Smallest to Biggest
      row: [ant, mouse, elephant, whale]
      passes: 3
      gamut_stock: [Quietest to Loudest, Slowest to Fastest, Ugly to Beautiful, Serious to Silly]
    goal: You laid the whale, and the others have passed. Win without risking a challenge.
    solution: pass, scale Serious to Silly, open cat
    replies: pass, pass, pass
    solved_by: {kind: ended}
    failed_by: {kind: laid, seat: 0}
    wrong: inside cat
    hint: Pass, so that you sweep the row. Then choose any scale, and open with the cat.
    explanation: Nobody could challenge the cat. The others all passed, and that made your win stand.

  - title: The last Challenge card
    key: The last Challenge card
    core: no
    rules: no-challenges-left, no-challenges-when
    needs: end_without_challenges and challenges_each > 0
    idea: >
      When the last Challenge card at the table is lost, the game ends, and the fewest pictures win.
      Players who tie share the win. For this lesson, all the hands are face up.
    options: {players: 4}
    all_up: yes
    position:
      hands: [[cat], [rose, key, tent], [soap, egg], [drum, bus]]
      scale: Coldest to Hottest
      row: [ice cube, cup of tea, volcano]
      defendant: 3
      laid: {right: volcano}
      challenge_cards: [1, 0, 0, 0]
    goal: You have the fewest pictures, and the only Challenge card. End the game now.
    solution: challenge volcano, vote misfit
    replies: vote fits, vote fits, vote fits
    solved_by: {kind: ended}
    failed_by: {kind: allowed}
    wrong: allow
    hint: Make a challenge that you are sure to lose.
    explanation: You lost the vote, and won the game.

example:
  title: A bluff that failed, and a patient win
  options: {players: 4, hand_size: 5}
  seed: 7844624430134467483
  moves: >
    scale Quietest to Loudest, open horse, inside present, left sun, done, allow, allow, allow, right pig, done,
    allow, allow, allow, pass, right train, left rainbow, done, allow, allow, allow, pass, inside television, done,
    challenge television, vote misfit, vote misfit, vote fits, vote fits, inside balloon, done, allow, allow, allow,
    right whale, done, allow, allow, allow, pass, pass, left tent, done, challenge tent, vote misfit, vote misfit,
    vote misfit, vote fits, right monkey, challenge monkey, vote misfit, vote misfit, vote misfit, vote fits, pass,
    pass, pass, left cloud, done, allow, allow, allow, pass, pass, pass, pass, scale Slowest to Fastest,
    open monkey, inside coat
  notes:
    - after: 0
      say: >
        You watch this game from one player's chair. To keep it short, everyone has just five pictures.
        You lead, so you choose a scale.
    - after: 2
      say: >
        Quietest to Loudest suits a hand that runs from a rainbow to a train. The horse is in the middle of it,
        and leaves room on both sides.
    - after: 14
      say: It is your turn. Which of your pictures is surely louder than a pig?
      answer: The train goes after the pig, where nobody will argue. A silent rainbow can then go at the other end.
    - after: 28
      say: >
        Is a television louder than a pig and quieter than a train? The table split two and two.
        A tie goes to the defendant, so it stayed, and Bot 3 lost a Challenge card.
    - after: 42
      say: Bot 3 has laid a tent, as quieter than a rainbow.
      answer: A tent flaps in the wind, and a rainbow makes no sound at all. The others are likely to agree.
    - after: 47
      say: They did. Bot 3 took the tent back and drew another picture, and you kept your Challenge card.
    - after: 48
      say: Your last picture is down, but is a monkey louder than a whale? Bot 1 has been counting.
    - after: 53
      say: The gamble failed. Instead of winning, you hold the monkey again, and a cloud.
    - after: 56
      say: The others have passed. Can you lay one picture that nobody will challenge?
      answer: A cloud is as silent as a rainbow. It also makes you the last player to have laid a picture.
    - after: 64
      say: You are down to the monkey, and the others have passed again.
      answer: Passing completes the circle. You laid the last picture, so you sweep the row and lead.
    - after: 67
      say: An opening picture cannot be challenged, so this time the monkey is safe.
    - after: 68
      say: As soon as Bot 1 laid a picture, your win stood.
