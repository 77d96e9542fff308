title: Do 3s decide Hand and Foot?
question:
game: Hand and Foot
options: {rounds: 1}
games: 6
variants:
  - name: printed rules
  - Name: Family rules   # as at home
    Options: {Preset: Family, book size: auto}
  - name: careless
    bots: random
    options:
      pile_pickup: Yes
