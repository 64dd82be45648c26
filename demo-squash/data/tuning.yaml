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
        top_speed: 4.5 m/s
        acceleration: 11.5
        reach: 1.3 m
        lunge_reach: 1.9 m
        overhead_reach: 2.6 m
        endurance: 60 s           # of running flat out
        recovery: 30 s            # of rest, from spent to fresh
        charge_seconds: 0.45 s    # a key held this long gives full power
        buffer_seconds: 0.5 s     # a swing begun this early still meets the ball

      # From no power to full, a stroke leaves at `slowest` to `fastest` m/s, and first bounces
      # `shortest` to `deepest` from the front wall and `width` from the centre. It meets the front
      # wall between `lowest` and `highest`. Even a perfect one strays by about `spread`.
      drive:      {slowest: 21, fastest: 40, shortest: 5.2, deepest: 7.9, lowest: 0.95, highest: 3.4, width: 2.85, spread: 0.8 deg}
      kill:       {slowest: 28, fastest: 44, shortest: 3.2, deepest: 3.8, lowest: 0.7, highest: 0.7, width: 2.9, spread: 1.1 deg}
      boast:      {slowest: 21, fastest: 28, shortest: 1.5, deepest: 1.5, lowest: 0.85, highest: 0.85, width: 1.9, spread: 0.8 deg}
      drop:       {slowest: 18, fastest: 20, shortest: 1.35, deepest: 1.6, lowest: 0.72, highest: 0.72, width: 2.9, spread: 1 deg}
      lob:        {slowest: 24, fastest: 26, shortest: 7.8, deepest: 8.7, lowest: 1.5, highest: 3.9, width: 2.4, spread: 0.9 deg}
      hard_serve: {slowest: 22, fastest: 32, shortest: 7.6, deepest: 8, lowest: 2.3, highest: 3.6, width: 2.5, spread: 0.9 deg}
      lob_serve:  {slowest: 24, fastest: 26, shortest: 7.8, deepest: 8.5, lowest: 2.6, highest: 3.9, width: 2.3, spread: 0.9 deg}

    # Without a craft, a match is played by rules 1.
    craft:
      # Each takes nothing from a shot's quality at `from`, and the share `most` at `to`.
      flaws:
        timing:    {from: 0.02, to: 0.075, most: 0.12}  # seconds from the right moment
        mistiming: {from: 0.075, to: 0.25, most: 0.65}  # and beyond the clean window
        wide:      {from: 1.05, to: 1.9, most: 0.55}    # metres from the feet to the ball
        high:      {from: 1.7, to: 2.6, most: 0.3}      # the ball's height
        low:       {from: 0.18, to: 0, most: 0.25}
        behind:    {from: 0.5, to: 1.6, most: 0.6}      # metres by which it has got past
        body:      {from: 0.55, to: 0.15, most: 0.45}   # metres from the feet
        side_wall: {from: 0.35, to: 0, most: 0.5}       # metres from that wall
        back_wall: {from: 0.8, to: 0.1, most: 0.6}
        pace:      {from: 9, to: 20, most: 0.4}         # the ball's m/s
        running:   {from: 0.4, to: 1, most: 0.25}       # of top speed
        tired:     {from: 0.5, to: 0, most: 0.35}       # stamina
      control:
        safe_line: 0.72     # of a stroke's width, with no direction held
        loosest: 0.45       # of its width, for the worst of hits
        shortest: 0.5       # of a deep stroke's length, likewise
        slowest: 0.6        # and of its speed
        lift: 0.3           # metres higher that the worst of hits is aimed
        wildness: 1.5       # the spread grows by this times the quality that was lost,
        mishit: 18          # and by this times its cube
        going_short: {from: 4, to: 8, most: 0.6}  # more spread, by metres from the front wall
        wide_serve: 3.5     # the width of a serve that is aimed at the side wall
        wide_lob_serve: 3.3
        body_serve: 1.1     # and of one aimed at the receiver
      # The marker goes where the shot would be best, less these costs for each second of waiting
      # and for a volley. While the key to take it early is held, a volley gains instead.
      preference: {haste: 0.1, eager_haste: 0.45, volley: 0.15}
      commitment: 0.3       # seconds after letting go in which no key starts another swing
      effort_to_clear: 0.4  # the share of the time that must be spent clearing, or it is a stroke
      # Off, light, normal and full. `steering` bends a run towards the ball. The others are shares
      # of top speed: with no key held, with a shot key held, and out of the opponent's way.
      move_assists:
        - {}
        - {steering: 0.5, carry: 0.2}
        - {steering: 0.85, carry: 0.3, clear: 0.85}
        - {steering: 1, drift: 1, carry: 1, clear: 1}
      strolling: [0, 0, 0.35, 1]  # back to the T
      # The share of poor timing that is forgiven, metres more over the tin, seconds more for which
      # an early swing waits, and whether a key that is held too long still swings.
      aim_assists:
        - {}
        - {forgiveness: 0.1, automatic: true}
        - {forgiveness: 0.2, caution: 0.02, patience: 0.3, automatic: true}
        - {forgiveness: 0.7, caution: 0.12, patience: 1, automatic: true}

  # A bot sets off after `reaction`, give or take `hesitation`, with `effort` of a player's top
  # speed, and lets go of its key about `timing_error` from the right moment. It hits with up to
  # `power`, aims `ambition` of the way to the side wall, and thinks through `options` shots.
  #
  # Each shot that it sees moves its odds by `learning`. Its reaction is multiplied by `ready` for
  # a shot that it was sure of, and by `wrong_footed` for a wrong guess. It looks for a share
  # `volleying` of balls early, and `prudence` is how much it minds the tin.
  levels:
    children:
      easy:
        skill: {reaction: 380 ms, hesitation: 80 ms, timing_error: 190 ms, effort: 0.62, power: 0.4, ambition: 0.5, options: 1}
        wits: {learning: 0.03, ready: 0.9, wrong_footed: 1.3, volleying: 0, prudence: 0.5}
      club:
        skill: {reaction: 250 ms, hesitation: 50 ms, timing_error: 58 ms, effort: 0.9, power: 0.85, ambition: 0.9, options: 3}
        wits: {learning: 0.12, ready: 0.6, wrong_footed: 1.5, volleying: 0.3, prudence: 1.5}
      pro:
        skill: {reaction: 175 ms, hesitation: 40 ms, timing_error: 16 ms, effort: 1, power: 1, ambition: 1, options: 6}
        wits: {learning: 0.15, ready: 0.5, wrong_footed: 1.5, volleying: 0.35, prudence: 4}

  # `taste` is how readily each shot comes to a bot's mind. It waits `depth` metres behind the T,
  # and `gamble` metres towards the corner that it expects. On the left of the court, `left_error` is
  # a second error in its timing.
  styles:
    children:
      allrounder:
        taste: {drive: 48, cross: 26, drop: 13, lob: 7, boast: 5, kill: 9}
        temper: {gamble: 0.8, left_error: 45 ms}
      attacker:
        taste: {drive: 9, cross: 6, drop: 36, lob: 1, boast: 6, kill: 42}
        temper: {depth: -0.6, gamble: 0.7}
      retriever:
        taste: {drive: 54, cross: 22, drop: 5, lob: 18, boast: 1, kill: 1}
        temper: {depth: 0.45, gamble: 0.6}
      trickster:
        taste: {drive: 26, cross: 38, drop: 12, lob: 5, boast: 18, kill: 3}
        temper: {gamble: 1.1}

  # What an opponent has here takes the place of their level's or their style's.
  opponents:
    children:
      Dodo:
        skill: {reaction: 390 ms, hesitation: 80 ms, timing_error: 200 ms, effort: 0.6, power: 0.6, ambition: 0.8, options: 1}
        wits: {learning: 0.03, ready: 0.9, wrong_footed: 1.3, volleying: 0, prudence: 0.5}
        taste: {drive: 16, cross: 10, drop: 34, lob: 14, boast: 14, kill: 14}
      Puffin:
        skill: {reaction: 372 ms, hesitation: 80 ms, timing_error: 188 ms, effort: 0.62, power: 0.7, ambition: 0.85, options: 1}
        wits: {learning: 0.05, ready: 0.9, wrong_footed: 1.3, volleying: 0.1, prudence: 0.5}
        taste: {drive: 14, cross: 12, drop: 30, lob: 2, boast: 14, kill: 30}
      Plover:
        skill: {reaction: 335 ms, hesitation: 70 ms, timing_error: 135 ms, effort: 0.69, power: 0.8, ambition: 1, options: 1}
        wits: {learning: 0.06, ready: 0.8, wrong_footed: 1.4, volleying: 0.1, prudence: 0.8}
        taste: {drive: 8, cross: 8, drop: 60, lob: 4, boast: 22, kill: 12}
      Magpie:
        skill: {reaction: 312 ms, hesitation: 70 ms, timing_error: 116 ms, effort: 0.745, power: 0.8, ambition: 1, options: 2}
        wits: {learning: 0.06, ready: 0.75, wrong_footed: 1.5, volleying: 0.35, prudence: 0.8}
        taste: {drive: 14, cross: 22, drop: 24, lob: 4, boast: 26, kill: 8}
      Gannet:
        skill: {reaction: 295 ms, hesitation: 60 ms, timing_error: 107 ms, effort: 0.78, power: 0.85, ambition: 1, options: 2}
        wits: {learning: 0.05, ready: 0.8, wrong_footed: 1.5, volleying: 0.55, prudence: 0.9}
        taste: {drive: 22, cross: 18, drop: 22, lob: 2, boast: 10, kill: 18}
        temper: {depth: -0.35, gamble: 0.7}
      Albatross:
        skill: {reaction: 265 ms, hesitation: 60 ms, timing_error: 72 ms, effort: 0.89, power: 0.9, ambition: 1, options: 3}
        wits: {learning: 0.06, ready: 0.75, wrong_footed: 1.4, volleying: 0.5, prudence: 0.8}
        taste: {drive: 36, cross: 22, drop: 18, lob: 12, boast: 6, kill: 8}
      Skua:
        skill: {reaction: 235 ms, hesitation: 50 ms, timing_error: 63 ms, effort: 0.92, power: 1, ambition: 1, options: 4}
        wits: {learning: 0.08, ready: 0.65, wrong_footed: 1.5, volleying: 0.3, prudence: 3}
        taste: {drive: 36, cross: 22, drop: 20, lob: 2, boast: 5, kill: 15}

  # A drill that is `fed` sends a new ball for each shot. `medals` are the points for bronze, silver
  # and gold.
  drills:
    children:
      targets:
        course:
          seconds: 90
          medals: [2000, 5000, 9000]
          targets:
            - {centre: [2.2, 0, 6.3], radius: 1}
            - {centre: [-2.2, 0, 6.3], radius: 1}
            - {centre: [2.3, 0, 1.3], radius: 0.9}
            - {centre: [-2.3, 0, 1.3], radius: 0.9}
            - {centre: [2.2, 0, 8.2], radius: 1}
            - {centre: [-2.2, 0, 8.2], radius: 1}
      length:
        course:
          seconds: 60
          fed: true
          medals: [1500, 3500, 5500]
          targets: [{centre: [2.6, 0, 7.2], radius: 0.9}, {centre: [-2.6, 0, 7.2], radius: 0.9}]
      drops:
        course:
          seconds: 60
          fed: true
          medals: [1500, 3500, 5500]
          targets: [{centre: [2.6, 0, 1.3], radius: 0.7}, {centre: [-2.6, 0, 1.3], radius: 0.7}]
      volleys:
        course:
          seconds: 60
          fed: true
          volleys_only: true
          medals: [1500, 3500, 5500]
          targets: [{centre: [2.3, 0, 6.8], radius: 1.3}, {centre: [-2.3, 0, 6.8], radius: 1.3}]
