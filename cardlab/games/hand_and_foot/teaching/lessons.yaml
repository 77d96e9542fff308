game: hand-and-foot
lessons:
  - title: Draw two, discard one
    key: Draw two, discard one
    rules: table, turn, discard
    idea: >
      Four play, in two teams, with four decks shuffled together. Bot 2 is your partner, and your cards are at the
      bottom. Every turn starts with drawing two cards from the stock, the face-down heap in the middle, and ends with
      discarding one. Suits never matter, so the cards here show none. The foot and the points come in later lessons.
    position:
      hands: [4 6 6 8 8 9 9 J J K K, 4 5 5 7 8 9 10 J Q A A, 4 5 6 7 7 9 10 10 Q K A, 4 5 6 7 8 8 10 J Q Q A]
      stock: 6 K
    goal: Click the stock to draw. Then click your 4, and press Discard.
    solution: draw, discard 4
    wrong: discard 4
    hint: Draw first. Then click the 4 so that it rises, and press the Discard button under your cards.
    explanation: That is a whole turn. You are collecting cards of the same rank, so the lonely 4 was the one to lose.

  - title: Lay a set
    key: Lay a set
    rules: set
    idea: >
      Between drawing and discarding you may meld, which means laying cards on the table in sets. A set is three or
      more cards of one rank. Your partner has already laid some Aces and Queens, and you have drawn.
    position:
      hands: [4 6 8 8 9 J K K K, 4 5 5 7 8 9 10 J, 4 5 7 7 9, 4 5 6 7 8 10 J Q]
      sets: [[A A A A A A, Q Q Q], []]
      drawn: yes
    goal: Select your three Kings, and press “Lay a new set”.
    solution: meld K K K
    wrong: meld 8 8
    hint: Click each King, or click “all 3” under them. Then press “Lay a new set”.
    explanation: The Kings now lie with your team's sets. The dots show that the set has three cards, on its way to seven.

  - title: Help your partner
    key: Help your partner
    rules: partners
    idea: >
      Sets belong to the team. Either partner may add to them, even one card at a time. A gold edge under a card in
      your hand means that it can be melded.
    position:
      hands: [4 6 8 8 9 J Q, 4 5 5 7 8, 4 5 7 7 9, 4 5 6 7 8 10 J Q]
      sets: [[A A A A A A, Q Q Q, K K K], [9 9 9, A A A A A A, 10 10 10]]
      drawn: yes
    goal: Select a card that matches one of your team's sets, and then click that set.
    solution: add Q to open Q
    wrong: add 9 to open 9
    hint: Select your Queen, and then click your team's Queens. The 9s belong to the other team.
    explanation: Four Queens now. You can never add to the other team's sets.

  - title: Close a book
    key: Close a book
    rules: book
    idea: >
      A set is open until it has seven cards. Then it closes, and is called a book. Books are the point of the game: only cards in books score
      for you.
    position:
      hands: [4 6 8 K A, 4 5 5 7 8, 4 5 7 7 9, 4 5 6 7 8 10 J Q]
      sets: [[A A A A A A, Q Q Q Q, K K K], [9 9 9, A A A A A A, 10 10 10]]
      drawn: yes
    goal: Make a book.
    solution: add A to open A
    solved_by: {kind: closed, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    spare_moves: 1
    wrong: discard A
    hint: Which of your team's sets says “6 of 7”?
    explanation: Seven Aces make a book. It holds nothing but Aces, so it is called clean, and is shown in red.

  - title: Wild cards
    key: Wild cards
    rules: wilds
    idea: >
      Jokers and 2s are wild: they can stand in for any rank but 3s. Other cards are called natural. Until it is a
      book, a set must have more naturals than wilds. So two naturals take one wild, and three take two.
      On a set, ★1 means that one of its cards is wild.
    position:
      hands: [4 6 8 joker, 4 5 5 7 8, 4 5 7 7 10, 4 5 6 7 8 10 J Q]
      sets: [[K K 2, 9 9 9 2, J J J 2 2], []]
      drawn: yes
    goal: Select your Joker, and click the one set that can take it.
    solution: add joker to open 9
    wrong: add joker to open K
    hint: The Kings are two naturals and a wild. The Jacks are three naturals and two wilds. What about the 9s?
    explanation: Three 9s take two wilds. Another would make it three against three, which is one too many.

  - title: The opening
    key: The opening
    rules: values, opening
    idea: >
      The first cards that a team lays in a round are its opening. They must count 150 points, all in one turn, in as
      many sets as you like. Each card shows its points: 5 for a 4 to 9, 10 for a 10 to King, 20 for an Ace and 50
      for a wild.
    position:
      hands: [4 6 7 9 10 J Q K K A A 2 joker, 4 5 5 7 8 9 10 J Q A A, 4 5 6 7 7 9 10 10 Q K A, 4 5 6 7 8 8 10 J Q Q A]
      drawn: yes
    goal: Open for your team. Lay one set at a time, and watch the meter fill.
    solution: meld A A 2, meld K K joker
    solved_by: {kind: opened, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    spare_moves: 10
    wrong: meld A A 2, discard 4
    hint: A pair and a wild make a set. Lay both Aces with one wild, and then both Kings with the other.
    explanation: 90 and 70 make 160. From now on, you and your partner may lay sets of any value.

  - title: Into the foot
    key: Into the foot
    rules: hand-and-foot, into-foot
    idea: >
      Everyone is dealt two piles of 11 cards. The first is the hand. The second, the foot, waits face down until the
      hand is used up. If you meld your last card, you pick the foot up at once and play on.
    position:
      hands: [8 8 8 Q, 4 5 5 7 8, 4 5 7 7 10, 4 5 6 7 8 10 J Q]
      feet: [4 5 5 7 9 10 J Q K A 2, [], [], []]
      sets: [[A A A A A A A, Q Q Q Q], [9 9 9, K K 2, 10 10 joker]]
      drawn: yes
    goal: Pick up your foot in this turn.
    solution: meld 8 8 8, add Q to open Q
    solved_by: {kind: took-foot, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    wrong: meld 8 8 8, discard Q
    hint: Lay the 8s, add the Queen, and discard nothing.
    explanation: Eleven new cards, and it is still your turn. Had you discarded the last card, the foot would have waited.

  - title: One clean, one dirty
    key: One clean, one dirty
    rules: two-books, two-books-for
    idea: >
      A book with any wild in it is dirty, and is shown in black. A player who has played the whole foot “goes out”,
      and ends the round. But for that, the team needs both a clean book and a dirty book.
    position:
      hands: [4 5 7 10 J 2, 4 5 5 7 8, 4 5 7 7 10, 4 5 6 7 8 10 J Q]
      in_foot: [0]
      sets: [[A A A A A A A, Q Q Q Q Q Q, 8 8 8], [9 9 9, K K 2, 10 10 joker]]
      drawn: yes
    goal: Use your 2 so that your team has both kinds of book.
    solution: add 2 to open Q
    wrong: add 2 to clean A
    hint: On the Aces, the wild would spoil your only clean book. Which set is one card short?
    explanation: The Aces are clean and the Queens are dirty. Now your team is able to go out.

  - title: Plus and minus
    key: Plus and minus
    rules: scoring, round-end
    idea: >
      When a round ends, cards in books count plus. All others count minus: in open sets, in hands, and in feet that
      were never picked up. And a 3 counts 500! A round also ends when the stock runs out, as it is about to.
    options: {rounds: 1}
    position:
      hands: [3 8 K, 4 5 7, 4, 6 8]
      in_foot: [0, 1, 2, 3]
      sets: [[9 9 9 9 9 9 9, Q Q Q Q Q 2 joker, A A A], [K K K K K K K, 10 10 joker]]
      drawn: yes
      stock_size: 0
    goal: This is the last discard of the round. Lose as little as you can, and read the score sheet.
    solution: discard 3
    wrong: discard K
    hint: Look at the points at the bottom of each card.
    explanation: >
      The books earned 35 and 150, the open Aces cost 60, and the cards still held cost 20. That leaves 105.
      A 3 in a hand would have cost 500 more.

  - title: Ask, and go out
    key: Ask, and go out
    rules: permission, going-out, game
    idea: >
      To go out, play every card of your foot. But first you must ask your partner, whose cards will count against you
      both. Rounds are played until a team has 10,000 points, and yours is nearly there.
    position:
      hands: [Q A A, 4 5 5 7 8, 4 7, 4 5 6 7 8 10 J Q]
      in_foot: [0, 2]
      sets: [[A A A A A A A, Q Q Q Q Q 2 joker], [9 9 9, K K 2, 10 10 joker]]
      drawn: yes
      round: 5
      scores: [9800, 7400]
    goal: Press “Ask to go out”. If the answer is yes, add all your cards to your books.
    solution: ask, add Q to dirty Q, add A to clean A, add A to clean A
    replies: yes
    solved_by: {kind: went-out, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    wrong: add Q to dirty Q, add A to clean A
    hint: Ask first. Then select the Queen and click the book of Queens, and do the same with the Aces.
    explanation: You went out, and passed 10,000. The score sheet under the table shows what each card was worth.

  - title: When to say no
    key: When to say no
    rules: permission, permission-binds
    idea: >
      Going out is often a mistake, since open sets and a partner's cards all count minus. A team that goes out as soon
      as it can will often score less than nothing. That is why your partner has to ask, and why a no is binding.
    position:
      hands: [3 3 5 8 J, 4 5 7, Q A, 6 8]
      in_foot: [1, 2, 3]
      sets: [[A A A A A A A, Q Q Q Q Q 2 joker], [9 9 9 9 9 9 9, K K K K 2]]
      asker: 2
    goal: Bot 2 asks to go out. Look at your cards and your foot, and answer.
    solution: no
    wrong: yes
    hint: Your two 3s would cost 1,000, and the eleven cards of your foot would count minus too.
    explanation: >
      The two books are worth only 290. Wait until both partners are in the foot and free of 3s, and your books are
      worth more than the other team's.

  - title: Not enough to open
    key: Not enough to open
    core: no
    rules: opening, opening-count
    idea: >
      An opening is all or nothing. If your cards cannot reach the total, you may not lay any of them, and must wait
      for better ones.
    position:
      hands: [4 5 6 7 8 9 J K K A A A 2, 4 5 5 7 8 9 10 J Q A A, 4 5 6 7 7 9 10 10 Q K A, 4 5 6 7 8 8 10 J Q Q A]
      drawn: yes
    goal: Open if you can. If you cannot, discard a card that has no partner.
    solution: discard 4
    solved_by: {kind: discarded, seat: 0, card: [4, 5, 6, 7, 8, 9, J]}
    wrong: meld A A A
    hint: Three Aces count 60. Two Kings and the 2 count 70. Is that enough?
    explanation: 60 and 70 make only 130. One more Ace or wild would do it.

  - title: A higher bar
    key: A higher bar
    core: no
    rules: opening, opening-count
    idea: >
      A team with 5,000 points needs 250 to open. Until the meter is full, you may take your cards back and lay them
      another way. Here you have begun by putting a wild with your Aces, which could have become a clean book.
    position:
      hands: [4 7 J J Q Q K K joker joker, 4 5 5 7 8 9 10 J Q A A, 4 5 6 7 7 9 10 10 Q K A, 4 5 6 7 8 8 10 J Q Q A]
      sets: [[A A A 2], []]
      opening: yes
      round: 4
      scores: [5200, 3100]
    goal: Press “Take back”, and then open with no wild on the Aces.
    solution: take back, meld A A A, meld J J 2, meld Q Q joker, meld K K joker
    solved_by: {kind: opened, seat: 0, points: 270}
    failed_by: {kind: opened, points: 250}
    spare_moves: 10
    wrong: meld Q Q joker, meld K K joker
    hint: Lay the three Aces alone. Then give each pair one wild.
    explanation: The Aces count 60, and each pair with its wild 70. That is 270, and the Aces are still clean.

  - title: The last card
    key: The last card
    core: no
    rules: going-out
    idea: >
      You may go out by discarding your last card, but only if it cannot be melded, or if melding it would count against
      you. Your partner has said yes.
    options: {rounds: 1}
    position:
      hands: [K, 4 5 7, 4 7, 6 8]
      in_foot: [0, 1, 2, 3]
      sets: [[A A A A A A A, Q Q Q Q Q 2 joker, K K K], [9 9 9 9 9 9 9, 10 10 joker]]
      permission: yes
    goal: Go out with the best score that you can.
    solution: discard K
    wrong: add K to open K
    hint: The Kings are an open set. Do its cards count plus or minus?
    explanation: On the open set, the King would have cost 10 more. If it had fitted a book, you would have had to meld it.

  - title: Keep one book clean
    key: Keep one book clean
    core: no
    rules: closed-sets, two-books
    idea: >
      A book takes more cards of its rank, and any number of wilds. But one wild makes a clean book dirty for good.
      Your partner has said that you may go out.
    options: {rounds: 1}
    position:
      hands: [A 2 joker, 4 5 7, 4 7, 6 8]
      in_foot: [0, 1, 2, 3]
      sets: [[A A A A A A A, Q Q Q Q 2 2 joker], [9 9 9 9 9 9 9, 10 10 joker]]
      permission: yes
    goal: Go out.
    solution: add A to clean A, add 2 to dirty Q, add joker to dirty Q
    solved_by: {kind: went-out, seat: 0}
    failed_by: {kind: [dirtied, discarded], seat: 0}
    wrong: add 2 to clean A
    hint: The wilds belong on the book that is already dirty.
    explanation: The Queens now hold more wilds than naturals, which a book may. The Aces stayed clean, so you could go out.

  - title: A book of 3s
    key: A book of 3s
    core: no
    rules: threes, values
    idea: >
      3s may make a set of their own, though no wild can join it. It is a gamble: left open, each of them costs 500.
      The stock has run out, so this is the last turn.
    options: {rounds: 1}
    position:
      hands: [3 5 8, 4 5 7, 4 7, 6 8]
      in_foot: [0, 1, 2, 3]
      sets: [[3 3 3 3 3 3, Q Q Q], [9 9 9 9 9 9 9, 10 10 joker]]
      drawn: yes
      stock_size: 0
    goal: Make the most of your 3, and then discard.
    solution: add 3 to open 3, discard 5
    solved_by: {kind: counted-book, rank: 3}
    wrong: discard 3
    hint: The set of 3s is one card short of a book.
    explanation: Six 3s in an open set would have cost 3,000. Seven in a book earn 3,500.

  - title: The exact cut
    key: The exact cut
    core: no
    rules: cut, cut-chance
    idea: >
      At a real table, each player lifts what they hope is exactly 22 cards off the stock, and then puts the count right.
      An exact cut earns 100. Here chance does the cutting, and in this round you were lucky.
    options: {rounds: 1}
    position:
      hands: [5 8 A, 4 5 7, 4 7, 6 8]
      in_foot: [0, 1, 2, 3]
      sets: [[K K K K K K K, 6 6 6], [9 9 9 9 9 9 9, 10 10 10]]
      drawn: yes
      stock_size: 0
      exact_cuts: [0]
    goal: The stock has run out. Discard the card that would cost most, and find your cut on the score sheet.
    solution: discard A
    wrong: discard 5
    hint: An Ace counts 20.
    explanation: The 100 stands under “Extras”. It is the only bonus in the printed rules.

  - title: A table of eight
    key: A table of eight
    core: no
    rules: table, book
    idea: Six or eight can play too, still in two teams, with a deck for each player. With eight, a book takes ten cards.
    options: {players: 8}
    position:
      hands: [4 6 9 K K K, 4 5 7, 4 7 J, 6 8 Q, 5 9 A, 4 10 J, 6 7 8, 5 Q A]
      sets: [[K K K K K K K, A A A A 2], [9 9 9 9 9 9 9 9, 10 10 joker, J J 2]]
      drawn: yes
    goal: Your team's seven Kings are still open. Close them.
    solution: add K to open K, add K to open K, add K to open K
    solved_by: {kind: closed, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    spare_moves: 1
    wrong: add K to open K, discard K
    hint: Select all three Kings, and add them together.
    explanation: Ten Kings make the book. To go out at this table, all three of your partners must say yes.

example:
  title: One round, and a gamble on 3s
  options: {rounds: 1}
  seed: 1296330104671048501
  moves: >
    draw, discard 4, draw, discard 5, draw, discard 10, draw, meld K K K, meld 10 10 10, meld 8 8 2, add 2 to open K,
    discard 5, draw, meld Q Q Q, meld J J joker, meld 5 5 2, discard 7, draw, add 8 to open 8, add 10 to open 10, add 10
    to open 10, add 8 to open 8, meld 7 7 7, discard 6, draw, add Q to open Q, add 5 to open 5, add 5 to open 5, add Q
    to open Q, meld 3 3 3, discard 9, draw, meld J J J, discard A, draw, add 3 to open 3, add Q to open Q, discard K,
    draw, add J to open J, meld A A A, discard 9, draw, discard 7, draw, add 7 to open 7, add A to open A, add J to open
    J, add J to open J, add joker to open 10, add joker to open 10, add 2 to open 8, add 2 to open 8, discard 3, draw,
    discard 4, draw, add 10 to dirty 10, discard 6, draw, meld 9 9 9, discard 7, draw, discard 9, draw, add 9 to open 9,
    discard 4, draw, add K to open K, discard 6, draw, add 5 to open 5, add 2 to open 5, discard 4, draw, add K to open
    K, add joker to open K, discard 3, draw, add Q to open Q, discard 7, draw, discard 3, draw, discard 8, draw, discard
    4, draw, add 9 to open 9, discard K, draw, add 8 to dirty 8, discard 4, draw, discard 4, draw, add 10 to dirty 10,
    discard 4, draw, add J to open J, meld 6 6 6, add joker to dirty 5, discard 10, draw, discard 3, draw, add 3 to open
    3, add 6 to open 6, add 6 to open 6, discard 8, draw, add 7 to open 7, add A to open A, discard 5, draw, add 3 to
    open 3, add 6 to open 6, add 9 to open 9, add J to open J, add J to open J, add J to open J, meld K K K, add joker
    to open 9, discard 7, draw, add A to open A, add 10 to dirty 10, add 2 to open A, discard 4, draw, add 9 to dirty 9,
    add 2 to open 6, discard 10, draw, add A to dirty A, discard 4, draw, discard 10, draw, add 8 to dirty 8, meld Q Q
    2, discard 5, draw, add 5 to dirty 5, discard 8, draw, add Q to open Q, add Q to open Q, discard 4, draw, add K to
    open K, add J to dirty J, discard A, draw, add J to open J, add Q to open Q, add 7 to open 7, add 10 to dirty 10,
    add A to dirty A, add 2 to open Q, add joker to open 7, discard 3, draw, add 5 to dirty 5, meld A A A, discard 10,
    draw, add Q to dirty Q, add 8 to dirty 8, ask, no, discard 6, draw, discard 8, draw, discard 3, draw, add 3 to open
    3, add K to open K, add K to open K, add 9 to dirty 9, add 9 to dirty 9, add 6 to dirty 6, add J to dirty J, add 6
    to dirty 6, add 2 to open K, discard 8, draw, add Q to dirty Q, discard 6, draw, add Q to clean Q, ask, yes, meld 8
    8 joker, discard 7
  notes:
    - after: 0
      say: >
        You watch one round from one player's chair, with Bot 2 as your partner. The hand has three Queens and two wilds.
        That is a good start, but not yet the 150 points needed to open.
    - after: 11
      say: The other team has opened first, with three sets and two wilds.
    - after: 13
      say: You have drawn again, and now hold pairs of 5s and Jacks as well. Can you reach 150?
      answer: Three Queens are 30, two Jacks and the Joker 70, and two 5s and the 2 are 60. That makes 160.
      accept: ["meld *"]
    - after: 30
      say: >
        Your partner has laid three 3s. As a book they would earn 3,500, but while the set is open each one costs 500.
        From now on your team needs every 3 that it can get.
    - after: 79
      say: You have drawn a Queen and a 7.
      answer: The seventh Queen closes a clean book. With the dirty book of 5s, your team has the two that it needs.
    - after: 103
      say: That discard was the last card of your hand. Your foot waits for your next turn.
    - after: 123
      say: The foot was a good one. It closed two more books, and the 3s are now just one card short.
    - after: 171
      say: Bot 3 asked to go out, and Bot 1 said no. That was lucky for you, with six 3s lying open.
    - after: 173
      say: You could meld all four of your cards, and so go out if your partner agreed. Should you try?
      answer: >
        No: just discard. The open 3s would cost 3,000, and your partner has not even picked up the foot, where the
        seventh 3 may be.
      accept: ["discard *"]
    - after: 186
      say: There it was. The 3s are a book, a swing of 6,500 points, and your partner has played nearly all of the foot.
    - after: 192
      say: The 8s and the Joker make a set, and the 7 can be discarded.
      answer: Now is the time to go out, and that begins with asking your partner.
    - after: 196
      say: You went out. The score sheet under the table shows that the book of 3s earned 3,500 of your 4,010 points.
