# Who and what is in both levels, and how they behave.
# Layers: 1 is walls, which the camera keeps out of, 2 the hero, 4 foes, and 8 all else.
version: 1
include: art.yaml

systems:
  physics: {gravity: [0, -16, 0]}

prefabs:
  player:
    prefab: hero_art
    collider: {shape: capsule, radius: 0.3, height: 1.7, offset: [0, 0.85, 0], layers: 2}
    body: {motion: character, mass: 70, air_acceleration: 22}
    character: {step_height: 0.3, strength: 100}
    hero: {eye: /eye, pitch: -21 deg}
    fighter: {foes: 4, reach: 2 m, pause: 0.55 s, on_swing: swish, on_hurt: sparks, on_heal: sparkle}
    move_2d: {speed: 4.8, acceleration: 45}
    aim_2d: {turn_rate: 900 deg/s}
    health: {points: 10, linger: true}
  goblin:
    prefab: goblin_art
    collider: {shape: capsule, radius: 0.3, height: 1.4, offset: [0, 0.7, 0], layers: 4}
    body: {motion: character, mass: 50}
    character: {step_height: 0.3}
    navigator: {target: /hero, range: 9 m, distance: 1.1 m}
    fighter: {prey: /hero, foes: 2, reach: 1.5 m, pause: 1.5 s, on_swing: swish, on_hurt: sparks}
    move_2d: {speed: 3.2, acceleration: 20}
    aim_2d: {turn_rate: 360 deg/s}
    health: {points: 3, linger: true}
    sequence:
      steps:
        - {await: died, from: .}
        - spawn: smoke
        - destroy: .

  crate:
    prefab: crate_art
    collider: {shape: box, size: 80 cm, friction: 0.8, layers: 8}
    body: {mass: 40}
    rigid_body:
    usable: {hint: "{Use} Pick up the crate"}
  zone:
    collider: {shape: box, size: 1, trigger: true, mask: 2}
  key:
    prefab: key_art
    collider: &within_reach {radius: 0.6, trigger: true, mask: 2}
    spin: {speed: 120 deg/s}
    sequence:
      steps:
        - await: trigger_enter
        - {send: gift, to: /hero, with: {item: key}}
        - {set: hero.goal, entity: /hero, to: "Climb the stairs, and unlock the door"}
        - spawn: sparkle
        - destroy: .
  gem:
    prefab: gem_art
    collider: *within_reach
    spin: {speed: 120 deg/s}
    sequence:
      steps:
        - await: trigger_enter
        - {send: gift, to: /hero, with: {item: gem}}
        - spawn: sparkle
        - destroy: .
  potion:
    prefab: potion_art
    collider: *within_reach
    spin: {speed: 120 deg/s}
    sequence:
      steps:
        - await: trigger_enter
        - {send: gift, to: /hero, with: {item: potion}}
        - {say: "A potion! When you are hurt, {Drink} drinks it.", entity: /hero, beside: true}
        - spawn: sparkle
        - destroy: .

entities:
  # A cutscene's camera comes later, and so takes over while it is enabled.
  eye:
    camera: {field_of_view: 58 deg}
