title: Does Hand and Foot stall between experts?
question: Experts go out early, while the other team's open sets count against it. Does the game still reach 10,000, and what if open sets count for the team?
game: hand-and-foot
games: 1000
bots: expert
variants:
  - name: printed rules
  - name: open sets count for
    options: {open_sets_count_for: true}
  - name: open sets count for, experts retrained
    options: {open_sets_count_for: true}
    # cardlab train hand-and-foot --set open_sets_count_for=yes --out reports/bots/open-sets-expert.json
    bots: bots/open-sets-expert.json
  - name: printed rules, casual players
    bots: greedy
