# Where the check of squash's settings starts from: values that are not the defaults.
version: 1
volume: 3
camera: high
move_assist: full
aim_assist: light
markers: off
hints: off
quality: light
level: pro
style: retriever
length: five
ball: blue
rungs_climbed: 4
best_practice: 725
players:
  - {up: t, left: f, down: g, right: h, drive: left_shift, appeal: z}
  - {lob: m, kill: n}
