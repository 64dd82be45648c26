version: 2
volume: 6
highlights: off
players:
  - {early: z}
  - {}
pad: {drive: right_trigger, early: a}
profile: {name: Ada, figure: woman, build: slight, skin: brown, hair: bun, hair_color: black, kit: green, hand: left}
