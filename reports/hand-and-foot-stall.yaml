title: Does Hand and Foot stall between experts?
question: An unfinished set, called an open set, counts against its team. Experts end each round early, to catch the other team with open sets. Does anybody still reach the 10,000 points that win, and what if open sets count for the team?
conclusion: Yes. It is cured if a team's open, or unfinished, sets count for it and not against it, even when the experts learn that rule.
targets:
  capped: [0, 1%]
game: hand-and-foot
games: 3000
bots: expert
variants:
  - name: experts
  - name: experts, if open sets score
    options: {open_sets_count_for: true}
  - name: retrained experts, if open sets score
    options: {open_sets_count_for: true}
    # cardlab train hand-and-foot --set open_sets_count_for=yes --out reports/bots/open-sets-expert.json
    bots: bots/open-sets-expert.json
  - name: casual players
    bots: greedy
