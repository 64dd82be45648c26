# How squash plays. Save this file and a running game follows it.
version: 1

entities:
  tuning:
    tuning:
      ball:
        cold_restitution: 0.354   # a double-yellow ball at 23 C, dropped from 2.54 m
        warm_restitution: 0.54    # and at 45 C
        softening: 0.0194         # how much deader it is for each m/s that it hits harder
        liveliness: [1, 1.05, 1.12, 1.2]  # double yellow, yellow, red, blue
        nick_size: 6 cm           # this near to both a wall and the floor, it dies
      player:
        top_speed: 4.3 m/s
        acceleration: 10.5
        reach: 1.3 m
        lunge_reach: 2 m
        overhead_reach: 2.6 m
        endurance: 60 s           # of running flat out
        recovery: 30 s            # of rest, from spent to fresh
        charge_seconds: 0.45 s    # a key held this long gives full power
        buffer_seconds: 0.5 s     # a swing begun this early still meets the ball

      # From no power to full, a stroke leaves at `slowest` to `fastest` m/s, and first bounces
      # `shortest` to `deepest` from the front wall and `width` from the centre. It meets the front
      # wall between `lowest` and `highest`. Even a perfect one strays by about `spread`.
      drive:      {slowest: 21, fastest: 40, shortest: 5.2, deepest: 7.9, lowest: 0.95, highest: 3.4, width: 2.85, spread: 0.8 deg}
      kill:       {slowest: 28, fastest: 44, shortest: 3.2, deepest: 3.8, lowest: 0.68, highest: 0.68, width: 2.9, spread: 0.9 deg}
      boast:      {slowest: 21, fastest: 28, shortest: 1.5, deepest: 1.5, lowest: 0.85, highest: 0.85, width: 1.9, spread: 0.8 deg}
      drop:       {slowest: 18, fastest: 20, shortest: 1.2, deepest: 1.6, lowest: 0.68, highest: 0.68, width: 2.9, spread: 1 deg}
      lob:        {slowest: 24, fastest: 26, shortest: 7.8, deepest: 8.7, lowest: 1.5, highest: 3.9, width: 2.4, spread: 0.9 deg}
      hard_serve: {slowest: 22, fastest: 32, shortest: 7.6, deepest: 8, lowest: 2.3, highest: 3.6, width: 2.5, spread: 0.9 deg}
      lob_serve:  {slowest: 24, fastest: 26, shortest: 7.8, deepest: 8.5, lowest: 2.6, highest: 3.9, width: 2.3, spread: 0.9 deg}

  # A bot sets off after `reaction`, give or take `hesitation`, with `effort` of a player's top
  # speed, and lets go of its key about `timing_error` from the right moment. It hits with up to
  # `power`, aims `ambition` of the way to the side wall, and thinks through `options` shots.
  levels:
    children:
      easy:
        skill: {reaction: 340 ms, hesitation: 80 ms, timing_error: 170 ms, effort: 0.72, power: 0.25, ambition: 0.45, options: 1}
      easy_plus:                  # the ladder's steps between levels
        skill: {reaction: 300 ms, hesitation: 70 ms, timing_error: 110 ms, effort: 0.82, power: 0.45, ambition: 0.6, options: 1}
      club:
        skill: {reaction: 270 ms, hesitation: 60 ms, timing_error: 80 ms, effort: 0.88, power: 0.7, ambition: 0.8, options: 2}
      club_plus:
        skill: {reaction: 225 ms, hesitation: 50 ms, timing_error: 60 ms, effort: 0.94, power: 0.85, ambition: 0.9, options: 3}
      pro:
        skill: {reaction: 180 ms, hesitation: 40 ms, timing_error: 40 ms, effort: 1, power: 1, ambition: 1, options: 4}

  # How readily each shot comes to a bot's mind.
  styles:
    children:
      allrounder:
        taste: {drive: 52, cross: 22, drop: 12, lob: 7, boast: 6, kill: 7}
      attacker:
        taste: {drive: 36, cross: 22, drop: 20, lob: 2, boast: 5, kill: 15}
      retriever:
        taste: {drive: 54, cross: 22, drop: 4, lob: 18, boast: 1, kill: 1}
      trickster:
        taste: {drive: 26, cross: 38, drop: 12, lob: 5, boast: 18, kill: 3}
