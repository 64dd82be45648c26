# The second level, and the ending.
version: 1
include: cast.yaml

entities:
  level: {prefab: summit_art}
  weather: {prefab: night}
  hero:
    prefab: player
    matrix: {position: [0, 0, 5.5]}
    hero: {place: the clouds, goal: Defeat the warden}
    bounds: &parapet {min: [-10.1, -1, -16.1], max: [10.1, 20, 10.1]}
  arrival: {prefab: sparkle, matrix: {position: [0, 1, 5.5]}}
  goblins:
    children:
      snarl: {prefab: goblin, matrix: {position: [-1.5, 0, -2], rotation: {yaw: 180}}}
      gnash: {prefab: goblin, matrix: {position: [2, 0, -3], rotation: {yaw: 180}}}
  warden:
    prefab: warden_art
    matrix: {position: [0, 1.2, -10.5], rotation: {yaw: 180}}
    collider: {shape: capsule, radius: 0.5, height: 2.4, offset: [0, 1.2, 0], layers: 4}
    body: {motion: character, mass: 160}
    character: {step_height: 0.3}
    navigator: {target: hero, range: 10 m, distance: 1.6 m}
    fighter: {prey: hero, foes: 2, damage: 2, reach: 2.2 m, pause: 1.6 s, on_swing: swish,
              on_hurt: sparks}
    move_2d: {speed: 2.6, acceleration: 12}
    aim_2d: {turn_rate: 200 deg/s}
    bounds: *parapet
    health: {points: 7, linger: true}
    sequence:
      steps:
        - {await: died, from: .}
        - spawn: smoke
        - {set: hero.goal, entity: hero, to: Light the beacon}
        - enable: beacon
        - destroy: .
  gem_1: {prefab: gem, matrix: {position: [-9, 0.7, -12]}}
  gem_2: {prefab: gem, matrix: {position: [9, 0.7, 3.5]}}
  potion: {prefab: potion, matrix: {position: [-9, 0.7, 8]}}
  torches:
    children:
      - {prefab: torch, matrix: {position: [-2.6, 0, -7]}}
      - {prefab: torch, matrix: {position: [2.6, 0, -7]}}
      - {prefab: torch, matrix: {position: [-2.8, 0, 0.8]}}
      - {prefab: torch, matrix: {position: [2.8, 0, 0.8]}}

  shot:
    enabled: false
    matrix: {position: [2.5, 2.6, -7], rotation: {look: [-0.4, 0.02, -1]}}
    camera:
  beacon:
    enabled: false
    matrix: {position: [0, 2, -11.9]}
    usable: {needs: ember, hint: "{Use} Light the beacon", lacking: You need the keeper's ember}
    sequence:
      steps:
        - await: used
        - {set: hero.held, entity: hero, to: true}
        - disable: goblins
        - enable: shot
        - {spawn: fire, at: [0, 2.6, -12.5]}
        - {tween: matrix.position, entity: shot, by: [2, 1.5, 5], seconds: 4, ease: smooth,
           beside: true}
        - {say: "Far below, the valley sees the light.", seconds: 4}
        - {set: hero.won, entity: hero, to: true}
