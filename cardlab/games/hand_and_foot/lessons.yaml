format: 2
game: hand-and-foot
options:  # a table of four, or of two with enough cards
  players: "{{ min(players, 4) }}"
  extra_decks: "{{ extra_decks or max(4 - players, 0) }}"
  book_size: "{{ book }}"
lessons:
  - title: Draw two, discard one
    key: Draw two, discard one
    rules: discard, turn, table
    idea: >
      {% if players > 2 %}You and Bot 2 are a team. {% endif %}Your cards are at the bottom. Every turn starts with
      drawing two cards from the stock, the face-down heap. It ends with discarding one, which means throwing it away.
    position:
      hands: [4 6 6 8 8 9 9 J J K K, 4 5 5 7 8 9 10 J Q A A, "{{ of_four('4 5 6 7 7 9 10 10 Q K A, 4 5 6 7 8 8 10 J Q Q A') }}"]
      stock: 6 K
    goal: Click the stock to draw. Then click your 4, and press Discard.
    solution: draw, discard 4
    wrong: discard 4
    hint: Draw first. Then click the 4 so that it rises, and press the Discard button under your cards.
    explanation: >
      That is a whole turn. You are collecting cards that match, so the lonely 4 was the one to lose.
      {% if pile_pickup %}Later on, you may sometimes take from the discard pile instead of drawing.{% endif %}

  - title: Lay a set
    key: Lay a set
    rules: set
    idea: >
      After you draw, you may lay sets on the table. That is called melding. A set is three or more matching cards,
      such as three Kings.
    position:
      hands: [4 6 8 8 9 J K K K, 4 5 5 7 8 9 10 J, "{{ of_four('4 5 7 7 9, 4 5 6 7 8 10 J Q') }}"]
      sets:
        - ["{{ clean('A', 1) }}", Q Q Q]
        - []
      drawn: yes
    goal: Select your three Kings, and press “Lay a new set”.
    solution: meld K K K
    wrong: meld 8 8
    hint: Click each King, or click “Select all 3” under them. Then press “Lay a new set”.
    explanation: >
      The Kings now lie with your team's sets. The label says that the set has three cards, on its way to
      {{ spelt(book) }}.

  - title: Add to a set
    key: Help your partner
    rules: partners
    idea: >
      {% if players > 2 %}Sets belong to the team, and either partner may add to them{% else %}You may add to your own
      sets{% endif %}, even one card at a time. A gold edge under a card means that you can lay it.
    position:
      hands: [4 6 8 8 9 J Q, 4 5 5 7 8, "{{ of_four('4 5 7 7 9, 4 5 6 7 8 10 J Q') }}"]
      sets:
        - ["{{ clean('A', 1) }}", Q Q Q, K K K]
        - [9 9 9, 6 6 2, 10 10 10]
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
      A set is open until it has {{ spelt(book) }} cards. Then it closes, and is called a book.
      {% if not open_sets_count_for %}Only cards in books score for you.{% endif %}
    position:
      hands: [4 6 8 K A, 4 5 5 7 8, "{{ of_four('4 5 7 7 9, 4 5 6 7 8 10 J Q') }}"]
      sets:
        - ["{{ clean('A', 1) }}", Q Q Q, K K K]
        - [9 9 9, 6 6 2, 10 10 10]
      drawn: yes
    goal: Make a book.
    solution: add A to open A
    solved_by: {kind: closed, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    spare_moves: 1
    wrong: discard A
    hint: Which of your team's sets says “{{ book - 1 }} of {{ book }}”? Add one more card to it.
    explanation: >
      Your {{ spelt(book) }} Aces make a book. It holds nothing but Aces, so it is called clean, and is shown in red.
      {% if clean_bonus %}It earns a bonus of {{ clean_bonus }}.{% endif %}

  - title: Wild cards
    key: Wild cards
    rules: wilds
    idea: >
      Jokers and 2s are wild: they can join a set of anything but 3s. But an open set must always have more real cards
      than wild ones. A purple badge counts a set's wilds.
    options: {book_size: "{{ max(book, 6) }}"}
    position:
      hands: [4 6 8 joker, 4 5 5 7 8, "{{ of_four('4 5 7 7 10, 4 5 6 7 8 10 J Q') }}"]
      sets:
        - [K K 2, 9 9 9 2, J J J 2 2]
        - []
      drawn: yes
    goal: Select your Joker, and click the one set that can take it.
    solution: add joker to open 9
    wrong: add joker to open K
    hint: The Kings are two real cards and a wild. The Jacks are three real cards and two wilds. What about the 9s?
    explanation: Three 9s can take two wilds, but not three. The rules call the real cards “naturals”.

  - title: The opening
    key: The opening
    rules: opening, values
    idea: >
      Laying your team's first cards of a round is called opening. In this round, the first, they
      {% if first_opening %}must add up to {{ first_opening }} points, all in one turn{% else %}may add up to any
      number of points{% endif %}. {% if openings_differ %}Later rounds can need another total.{% endif %}
      Each card shows its points.
    position:
      hands: ["4 6 7 9 {{ reaching(first_opening) }}", 4 5 5 7 8 9 10 J Q A A, "{{ of_four('4 5 6 7 7 9 10 10 Q K A, 4 5 6 7 8 8 10 J Q Q A') }}"]
      drawn: yes
    goal: Open for your team. Lay one set at a time, and watch the meter fill.
    solution: "{{ reaching(first_opening, 'meld') }}"
    solved_by: {kind: opened, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    spare_moves: 10
    wrong: discard 4
    hint: A pair and a wild make a set. Start with both Aces and the 2.
    explanation: >
      You laid {{ points('opened') }} points. For the rest of the round, your team may lay sets of any value.
      {{ rule('opening') if openings_by_round else rule('values') }}

  - title: Into the foot
    key: Into the foot
    rules: into-foot, hand-and-foot
    idea: >
      Everyone is dealt a hand of {{ hand_size }} cards, and a second pile of {{ foot }}, called the foot. It waits
      face down until your hand is used up. Here you have four cards left.
    position:
      hands: [8 8 8 Q, 4 5 5 7 8, "{{ of_four('4 5 7 7 10, 4 5 6 7 8 10 J Q') }}"]
      sets:
        - ["{{ clean('A') }}", Q Q Q]
        - [9 9 9, K K 2, 10 10 joker]
      drawn: yes
    goal: Lay all your cards, so that you pick up your foot.
    solution: meld 8 8 8, add Q to open Q
    solved_by: {kind: took-foot, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    wrong: meld 8 8 8, discard Q
    hint: Lay the 8s, add the Queen, and discard nothing.
    explanation: >
      You have {{ spelt(foot) }} new cards, and it is still your turn. If you discard your last card instead, the foot
      waits for your next turn.

  - title: Clean and dirty books
    key: One clean, one dirty
    rules: two-books, two-books-for
    needs: clean_books_needed or dirty_books_needed
    idea: >
      A book with a wild card in it is dirty, and is shown in black. Before it can end the round, your team needs
      {{ house.books_needed }}.
    position:
      hands: [4 5 7 10 J 2, 4 5 5 7 8, "{{ of_four('4 5 7 7 10, 4 5 6 7 8 10 J Q') }}"]
      sets:
        - ["{{ clean('A') }}", "{{ clean('Q', 1) }}", 8 8 8]
        - [9 9 9, K K 2, 10 10 joker]
      in_foot: [0]
      drawn: yes
    goal: Use your 2 so that your team has both kinds of book.
    solution: add 2 to open Q
    wrong: add 2 to clean A
    hint: On the Aces, the wild would spoil your only clean book. Which set is one card short?
    explanation: >
      The Aces are clean, and the Queens are dirty.
      {% if dirty_bonus or clean_bonus %}{{ rule('bonuses') }}{% endif %}

  - title: Plus and minus
    key: Plus and minus
    rules: values, scoring, round-end
    idea: >
      When a round ends, cards in {{ 'books and open sets' if open_sets_count_for else 'books' }} count plus. All your
      team's other cards count minus. A {{ 'red 3' if has_red_threes else '3' }} counts {{ worth(three) }}! This round is ending, because the stock
      has run out.
    options: {rounds: "{{ rounds or 1 }}"}
    position:
      hands: ["{{ three ~ ' 8 K' }}", 4 5 7, "{{ of_four('4, 6 8') }}"]
      sets:
        - ["{{ clean('9') }}", "{{ dirty('Q') }}", A A A]
        - ["{{ clean('K') }}", 10 10 joker]
      in_foot: [0, 1, "{{ of_four('2, 3') }}"]
      drawn: yes
      stock_size: 0
      round: "{{ rounds }}"
    goal: Discard the card that would cost you most.
    solution: "discard {{ dearest(three ~ ' 8 K', 1) }}"
    solved_by: {kind: discarded, card: ["{{ dearest(three ~ ' 8 K') }}"]}
    wrong: "{% if worth('8') < worth(dearest(three ~ ' 8 K', 1)) %}discard 8{% endif %}"
    hint: Look at the points at the bottom of each card.
    explanation: >
      The books earned {{ points('counted-book', team=0) }}. {% if points('counted-set', team=0) < 0 %}The open Aces
      cost {{ -points('counted-set', team=0) }}{% elif points('counted-set', team=0) %}The open Aces earned
      {{ points('counted-set', team=0) }}{% else %}No set was open{% endif %}, and the cards still held cost
      {{ -points('counted-hand', team=0) }}. {% if points('counted-bonus', team=0) %}Bonuses added
      {{ points('counted-bonus', team=0) }}.{% endif %} That leaves {{ points('scored', team=0) }}.

  - title: Go out
    key: Ask, and go out
    rules: going-out, permission, game
    idea: >
      Playing every card of your foot is called going out. It ends the round. {% if players > 2 %}But first you must
      ask your partner.{% endif %} {% if house.rounds %}The best score after {{ count(house.rounds, 'round') }}
      wins.{% else %}The first team to {{ house.target_score }} points wins.{% endif %}
    position:
      hands: [Q A A, 4 5 5 7 8, "{{ of_four('4 7, 4 5 6 7 8 10 J Q') }}"]
      sets:
        - ["{{ books() }}"]
        - [9 9 9, K K 2, 10 10 joker]
      in_foot: [0, "{{ of_four('2') }}"]
      drawn: yes
      round: "{{ rounds or min(5, max_rounds) }}"
      scores: ["{{ 2400 if rounds else max(target_score - 100, 0) }}", "{{ 2000 if rounds else target_score // 2 }}"]
    goal: >
      {% if players > 2 %}Press “Ask to go out”. If the answer is yes, add{% else %}Add{% endif %} all your cards to
      your books.
    solution: "{{ of_four('ask') }}, add Q to dirty Q, add A to clean A, add A to clean A"
    replies: "{{ of_four('yes') }}"
    solved_by: {kind: went-out, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    wrong: discard Q
    hint: >
      {{ of_four('Ask first.') }} Select the Queen and click the book of Queens. Then do the same with the Aces.
    explanation: >
      You went out, and your score is now {{ event('scored', team=0).total }}. The score sheet shows what each card
      was worth.

  - title: When to say no
    key: When to say no
    rules: permission, permission-binds
    needs: players > 2
    idea: >
      When your partner goes out, all the cards that you still hold count minus. That is why your partner has to ask,
      and why a no means no.
    position:
      hands: ["{{ three }} {{ three }} 5 8 J", 4 5 7, Q A, 6 8]
      sets:
        - ["{{ books() }}"]
        - ["{{ clean('9') }}", K K 2]
      in_foot: [1, 2, 3]
      asker: 2
    goal: Bot 2 asks to go out. Look at your cards and your foot, and answer.
    solution: no
    wrong: yes
    hint: >
      Your two 3s would cost {{ 2 * worth(three) }}, and the {{ spelt(foot) }} cards of your foot would count minus
      too.
    explanation: >
      Your hand alone would have cost {{ 2 * worth(three) + worth('5 8 J') }}, and your whole foot on top of that. Now
      you have time to play them. But do not always wait: in the printed game, trained bots do worse if they always wait
      for the partner's foot, and worse if they always go out at once.{% if house.meld_threes %} They go out early when
      it catches the other team with 3s lying open.{% endif %}

  - title: Not enough to open
    key: Not enough to open
    core: no
    rules: opening, opening-count
    needs: first_opening > worth('K K K')
    idea: >
      An opening is all or nothing. If your cards cannot reach {{ first_opening }}, you may not lay any of them, and
      must wait for better ones.
    position:
      hands: ["4 5 6 7 8 9 J K K {{ 'A A A 2' if first_opening > worth('A A A K K 2') else 'K' }}", 4 5 5 7 8 9 10 J Q A A, "{{ of_four('4 5 6 7 7 9 10 10 Q K A, 4 5 6 7 8 8 10 J Q Q A') }}"]
      drawn: yes
    goal: Open if you can. If you cannot, discard a card that matches no other.
    free_tries: yes
    solution: discard 4
    solved_by: {kind: discarded, seat: 0, card: [4, 5, 6, 7, 8, 9, J]}
    wrong: "meld {{ 'A A A' if first_opening > worth('A A A K K 2') else 'K K K' }}"
    hint: >
      {% if first_opening > worth('A A A K K 2') %}Three Aces count {{ worth('A A A') }}. Two Kings and the 2 count
      {{ worth('K K 2') }}.{% else %}Three Kings count {{ worth('K K K') }}.{% endif %} Is that enough?
    explanation: >
      Your sets made only {{ worth('A A A K K 2' if first_opening > worth('A A A K K 2') else 'K K K') }}, and you
      need {{ first_opening }}.

  - title: A higher bar
    key: A higher bar
    core: no
    rules: opening, opening-count
    needs: late_opening > first_opening
    idea: Later in the game, opening gets harder. {{ rule('opening') }}
    position:
      hands: ["4 6 7 9 {{ reaching(late_opening) }}", 4 5 5 7 8 9 10 J Q A A, "{{ of_four('4 5 6 7 7 9 10 10 Q K A, 4 5 6 7 8 8 10 J Q Q A') }}"]
      drawn: yes
      round: "{{ late_round }}"
      scores: ["{{ high_opening_from }}", 3100]
    goal: Open with {{ late_opening }} points or more.
    solution: "{{ reaching(late_opening, 'meld') }}"
    solved_by: {kind: opened, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    spare_moves: 10
    wrong: discard 4
    hint: Give each pair one wild.
    explanation: >
      That is {{ points('opened') }}. Until the meter is full, you may always press “Take back” and lay your cards
      another way.

  - title: The last card
    key: The last card
    core: no
    rules: going-out
    needs: not open_sets_count_for
    idea: >
      You may go out by discarding your last card, but only if you cannot lay it, or if laying it would count against
      you. {{ of_four('Your partner has said yes.') }}
    options: {rounds: "{{ rounds or 1 }}", book_size: "{{ max(book, 5) }}"}
    position:
      hands: [K, 4 5 7, "{{ of_four('4 7, 6 8') }}"]
      sets:
        - ["{{ books() }}", K K K]
        - ["{{ clean('9') }}", 10 10 joker]
      in_foot: [0, 1, "{{ of_four('2, 3') }}"]
      drawn: yes
      permission: "{{ of_four('yes') }}"
      round: "{{ rounds }}"
    goal: Go out with the best score that you can.
    solution: discard K
    wrong: add K to open K
    hint: The Kings are an open set. Do its cards count plus or minus?
    explanation: >
      On the open set, the King would have cost {{ worth('K') }} more. If it had fitted a book, you would have had to
      lay it.

  - title: Keep a book clean
    key: Keep one book clean
    core: no
    rules: closed-sets, two-books
    needs: clean_books_needed > 0
    idea: >
      A book takes more matching cards, and any number of wilds. But one wild makes a clean book dirty for good.
      {{ of_four('Your partner has said that you may go out.') }}
    options: {rounds: "{{ rounds or 1 }}"}
    position:
      hands: [A 2 joker, 4 5 7, "{{ of_four('4 7, 6 8') }}"]
      sets:
        - ["{{ books() }}"]
        - ["{{ clean('9') }}", 10 10 joker]
      in_foot: [0, 1, "{{ of_four('2, 3') }}"]
      drawn: yes
      permission: "{{ of_four('yes') }}"
      round: "{{ rounds }}"
    goal: Go out.
    solution: add A to clean A, add 2 to dirty Q, add joker to dirty Q
    solved_by: {kind: went-out, seat: 0}
    failed_by: {kind: [dirtied, discarded], seat: 0}
    wrong: add 2 to clean A
    hint: The wilds belong on the book that is already dirty.
    explanation: The Queens were dirty already, so the wilds did no harm. The Aces stayed clean, so you could go out.

  - title: A book of 3s
    key: A book of 3s
    core: no
    rules: threes, values
    needs: meld_threes
    idea: >
      {{ 'Black 3s' if has_red_threes else '3s' }} may make a set of their own, though no wild can join it. Each
      counts {{ three_points }}{% if not open_sets_count_for %}: plus in a book, but minus in an open set{% endif %}.
      This is the last turn.
    options: {rounds: "{{ rounds or 1 }}"}
    position:
      hands: [3 5 8, 4 5 7, "{{ of_four('4 7, 6 8') }}"]
      sets:
        - ["{{ clean('3', 1) }}", Q Q Q]
        - ["{{ clean('9') }}", 10 10 joker]
      in_foot: [0, 1, "{{ of_four('2, 3') }}"]
      drawn: yes
      stock_size: 0
      round: "{{ rounds }}"
    goal: Make the most of your 3, and then discard.
    solution: add 3 to open 3, discard 5
    solved_by: {kind: counted-book, rank: 3}
    wrong: discard 3
    hint: The set of 3s is one card short of a book.
    explanation: >
      Your book of 3s earned {{ points('counted-book', rank=3) }}. {% if not open_sets_count_for %}Left open, the set
      would have cost {{ (book - 1) * three_points }}.{% endif %}

  - title: The exact cut
    key: The exact cut
    core: no
    rules: values, cut, cut-chance
    needs: exact_cut_rate > 0
    idea: >
      At a real table, you try to lift exactly {{ hand_size + foot }} cards off the stock for your hand and foot. An
      exact cut earns {{ points('counted-cut') }}. Here chance does the cutting, and this time you were lucky.
    options: {rounds: "{{ rounds or 1 }}"}
    position:
      hands: [5 8 A, 4 5 7, "{{ of_four('4 7, 6 8') }}"]
      sets:
        - ["{{ clean('K') }}", 6 6 6]
        - ["{{ clean('9') }}", 10 10 10]
      in_foot: [0, 1, "{{ of_four('2, 3') }}"]
      drawn: yes
      stock_size: 0
      exact_cuts: [0]
      round: "{{ rounds }}"
    goal: The stock has run out. Discard the card that would cost most, and find your cut on the score sheet.
    solution: discard A
    solved_by: {kind: discarded, card: ["{{ dearest('A 5 8') }}"]}
    wrong: "{% if worth('5') < worth('A') %}discard 5{% endif %}"
    hint: An Ace counts {{ worth('A') }}.
    explanation: Your {{ points('counted-cut') }} stands under “Extras”. {{ rule('bonuses') }}

  - title: A table of eight
    key: A table of eight
    core: no
    rules: book, table
    needs: players > 2
    idea: Six or eight can play too, still in two teams. With eight, a book takes {{ spelt(book) }} cards.
    options: {players: 8, book_size: "{{ book_size }}"}
    position:
      hands: [4 6 9 K K K, 4 5 7, 4 7 J, 6 8 Q, 5 9 A, 4 10 J, 6 7 8, 5 Q A]
      sets:
        - ["{{ clean('K', 3) }}", A A A A 2]
        - [9 9 9, 10 10 joker, J J 2]
      drawn: yes
    goal: Your team's {{ spelt(book - 3) }} Kings are still open. Close them.
    solution: add K to open K, add K to open K, add K to open K
    solved_by: {kind: closed, seat: 0}
    failed_by: {kind: discarded, seat: 0}
    spare_moves: 1
    wrong: add K to open K, discard K
    hint: Select all three Kings, and add them together.
    explanation: The Kings are a book. To go out at this table, all three of your partners must say yes.

  - title: Take the pile
    rules: discard
    needs: pile_pickup
    idea: >
      Once your team has opened, you may take from the discard pile instead of drawing. You need two cards that match
      its top card, and you lay those three at once. You get up to six more cards from under it.
    options: {pile_pickup: yes}
    position:
      hands: [4 6 8 J J, 4 5 5 7 8, "{{ of_four('4 5 7 7 9, 4 5 6 7 8 10 J Q') }}"]
      sets:
        - [Q Q Q, K K K]
        - [9 9 9, 10 10 10]
      pile: J Q 5 K 9 4 6
    goal: The top discard is a Jack. Take the pile instead of drawing.
    solution: take pile
    wrong: draw
    hint: You hold two Jacks. Press “Take the pile”, under your cards.
    explanation: >
      Your Jacks and the top one made a set, and the other six cards went into your hand. You can never take the pile
      when a 3 or a wild is on top.

  - title: A set of wilds
    core: no
    rules: threes
    needs: wild_books
    idea: In your game, wilds may make a set of their own, with no real cards in it.
    options: {wild_books: yes}
    position:
      hands: [4 6 8 2 2 joker, 4 5 5 7 8, "{{ of_four('4 5 7 7 9, 4 5 6 7 8 10 J Q') }}"]
      sets:
        - [Q Q Q]
        - [9 9 9, 10 10 10]
      drawn: yes
    goal: Select your three wilds, and press “Lay a new set”.
    solution: meld 2 2 joker
    wrong: add 2 to open Q
    hint: Click both 2s and the Joker. Then press “Lay a new set”.
    explanation: >
      With {{ spelt(book) }} wilds it will be a book{% if wild_bonus %}, and earn a bonus of {{ wild_bonus }}{% endif %}.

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
