game: gridgrind
bots: greedy
seed: 0
variants:
- name: printed
- name: safe
  options:
    house_rules: [example.LastCardIsSafe]
