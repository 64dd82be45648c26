# The first level. North is -z.
version: 1
include: cast.yaml

entities:
  level: {prefab: courtyard_art}
  weather: {prefab: evening}
  hero:
    prefab: player
    matrix: {position: [0, 0, 9]}
    hero: {place: the courtyard, goal: Find the key on the western ledge}
    bounds: {min: [-11.7, -1, -21], max: [11.7, 20, 13.7]}
    sequence:
      steps:
        - {say: "{Forward}{Left}{Back}{Right} walk    {Jump} jump    {Attack} attack", seconds: 7}
  goblins:
    children:
      snag: {prefab: goblin, matrix: {position: [6, 0, 0], rotation: {yaw: 150}}}
      grub: {prefab: goblin, matrix: {position: [6.8, 0, -1.6], rotation: {yaw: 120}}}

  # One crate is too low to jump to the ledge from.
  crate_1: {prefab: crate, matrix: {position: [-7.55, 0.4, 2]}}
  crate_2: {prefab: crate, matrix: {position: [-4, 0.4, 4.2], rotation: {yaw: 8}}}
  crate_3: {prefab: crate, matrix: {position: [-4, 0.4, -0.2], rotation: {yaw: -6}}}
  key: {prefab: key, matrix: {position: [-9.6, 3.1, 2]}}
  ledge_hint:
    prefab: zone
    matrix: {position: [-6.5, 1, 2]}
    collider: {size: [3, 2, 6]}
    sequence:
      steps:
        - await: trigger_enter
        - {say: Too high to jump. Stack the crates into steps., entity: hero, seconds: 5}
  potion: {prefab: potion, matrix: {position: [0, 0.7, -1.5]}}
  gem_1: {prefab: gem, matrix: {position: [-11, 3, 4]}}
  gem_2: {prefab: gem, matrix: {position: [5.5, 0.7, -0.5]}}
  gem_3: {prefab: gem, matrix: {position: [-9, 3.1, -17]}}

  keeper:
    prefab: keeper_art
    matrix: {position: [6, 2.4, -11.5], rotation: {yaw: 130}}
    collider: {shape: capsule, radius: 0.3, height: 1.7, offset: [0, 0.85, 0], layers: 8}
    body: {motion: character}
    navigator:
    move_2d: {speed: 2.6}
    aim_2d: {turn_rate: 360 deg/s}
  shot:
    enabled: false
    matrix: {position: [-3, 4.6, -5], rotation: {look: [0.72, -0.2, -0.9]}}
    camera: {field_of_view: 42 deg}
  meeting:
    prefab: zone
    matrix: {position: [0, 5, -10.6]}
    collider: {size: [24, 5, 3.6]}
    sequence:
      steps:
        - await: trigger_enter
        - {set: hero.held, entity: hero, to: true}
        - disable: goblins
        - enable: shot
        - {tween: matrix.position, entity: shot, by: [1.2, -0.4, -1.4], seconds: 6, ease: smooth,
           beside: true}
        - {say: "{Name}! At last.", entity: keeper, seconds: 2, beside: true}
        - {walk: hero, entity: keeper, distance: 1.6}
        - {say: "The beacon has gone out. Take this ember to the summit.", entity: keeper}
        - {send: gift, to: hero, with: {item: ember}}
        - {spawn: sparkle, at: hero}
        - {say: "The lift behind this door will take you up.", entity: keeper, seconds: 2}
        - disable: shot
        - enable: goblins
        - {set: hero.held, entity: hero, to: false}
        - {walk: [3, 2.4, -11.8], entity: keeper}

  door:
    prefab: door_art
    matrix: {position: [-0.9, 2.4, -13]}
    collider: {shape: box, size: [1.8, 2.8, 0.12], offset: [0.9, 1.4, 0]}
    children:
      lock:
        matrix: {position: [0.9, 0.8, 0.2]}
        usable: {needs: key, hint: "{Use} Unlock the door", lacking: The door is locked}
        sequence:
          steps:
            - await: used
            - spawn: creak
            - {set: hero.goal, entity: /hero, to: Ride the lift to the portal}
            - {tween: matrix.rotation, entity: .., by: {yaw: 100}, seconds: 1, ease: smooth}
  left_torch: {prefab: torch, matrix: {position: [-2.1, 2.4, -12.3]}}
  right_torch: {prefab: torch, matrix: {position: [2.1, 2.4, -12.3]}}
  lift:
    prefab: lift_art
    matrix: {position: [0, 2.45, -16.48]}
    collider: {shape: box, size: [2.6, 5.2, 2.6], offset: [0, -2.6, 0], friction: 0.7}
    tween: {field: matrix.position, by: {y: 4.95}, seconds: 2.5, ease: smooth,
            loop: back_and_forth, pause: 1.5 s}
  portal:
    prefab: portal_art
    matrix: {position: [0, 8.8, -21]}
    collider: {shape: box, size: [1.8, 2.8, 0.2], trigger: true, mask: 2}
    sequence:
      steps:
        - await: trigger_enter
        - {set: hero.next_level, entity: hero, to: summit.yaml}
