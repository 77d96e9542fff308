title: Does Hand and Foot stall between experts?
question: An unfinished set, called an open set, counts against its team. Experts end each round early, to catch the other team with open sets. Does anybody still reach the 10,000 points that win, and what if open sets count for the team?
conclusion: Yes, under the printed rules. Letting open sets count for the team cures it, even when the experts learn the new rule.
targets:
  capped: [0, 1%]
game: hand-and-foot
games: 3000
bots: expert
variants:
  - name: printed rules
  - name: open sets score
    options: {open_sets_count_for: true}
  - name: open sets score, experts retrained
    options: {open_sets_count_for: true}
    # cardlab train hand-and-foot --set open_sets_count_for=yes --out reports/bots/open-sets-expert.json
    bots: bots/open-sets-expert.json
  - name: printed rules, casual players
    bots: greedy
