version: 1
volume: 5
camera: close
move_assist: off
aim_assist: light
markers: on
hints: off
fullscreen: off
quality: medium
level: club
style: trickster
length: five
ball: red
rungs_climbed: 3
best_practice: 450
players:
  - {up: e, left: s, down: d, right: f, drive: left_shift, drop: "", lob: "", boast: "", kill: "", appeal: ""}
  - {up: "", left: "", down: "", right: "", drive: "", drop: "", lob: "", boast: "", kill: "", appeal: ""}
