title: Our evenings
game: grimy
options:
  players: 3
  house_rules: [ThreesTradeHands]
games: 6
bots:
- format: 1
  game: grimy
  name: Ours
  weights:
    goes_out: 100.0
    draws: -7.47
    pays: -7.17
    keeps_a_card: -4.91
    keeps_a_g: -3.16
    long_colour: 0.75
    ends_a_colour: -1.29
    changes_colour: -0.14
    changes_on_the_leader: 1.65
    spends_a_g: -5.13
    spends_a_g_late: 0.78
    breaks_a_bridge: -0.73
    sheds_a_twin: 1.19
    skips: 1.79
    reverses: 1.8
    goes_again: 0.5
    spends_a_plus_two: -1.44
    spends_a_big_draw: 0.49
    covered: 1.55
    action_late: 2.16
    stops_the_leader: 3.36
    hits_a_small_hand: 0.63
    turns_to_a_small_hand: -0.04
    sheds_points: 0.5
    plays_a_wild_draw: 1.0
    spends_a_swap: -4.0
    swaps_for_fewer: 16.0
    swaps_for_more: -16.0
    takes_a_small_hand: 10.0
  unmet: [goes_again, sheds_points, plays_a_wild_draw, spends_a_swap, swaps_for_fewer, swaps_for_more, takes_a_small_hand]
  record: Trained for cardlab.load('grimy', players=3), seed 1, effort 0.05. On fresh deals it scored 35.3% (34.4% to 36.3%)
    against greedy in 7,998 games and 33.2% (32.3% to 34.2%) against expert in 6,999 games. An even share is 33%.
- greedy
- expert
seed: 5
playtests:
- [players, winner, turns, minutes]
- [3, 3rd, 31, 4.0]
- [3, 2nd, 68, 9.0]
- [4, 1st, 69, null]
- [3, 1st, 40, 6.0]
