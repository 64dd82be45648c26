# How Quest's world looks and sounds. No other file names a model, a clip or a joint, so this is
# the one to edit for other art. A figure's origin is between its feet.
version: 1

prefabs:
  courtyard_art:
    model: {file: art/courtyard.glb}
    mesh_collider: {file: art/courtyard.glb, friction: 0.7}
    fixed:
  summit_art:
    model: {file: art/summit.glb}
    mesh_collider: {file: art/summit.glb, friction: 0.7}
    fixed:
  evening:
    matrix: {rotation: {look: [-0.55, -0.62, -0.56]}}
    light: {color: "#ffe6c0", intensity: 0.95, shadows: true, range: 32 m}
    sky: {zenith: "#4f86d8", horizon: "#ffdcb8", ground: "#8a8468", intensity: 0.62}
    fog: {start: 25 m, end: 190 m}
  night:
    matrix: {rotation: {look: [0.5, -0.6, 0.4]}}
    light: {color: "#a8bcff", intensity: 0.45, shadows: true, range: 32 m}
    sky: {zenith: "#141c48", horizon: "#7a5c98", ground: "#383458", intensity: 1.1}
    fog: {start: 20 m, end: 170 m}

  figure:
    model_setup: {rotation: {yaw: 180}}
    animation: {clip: idle, fade: 0.15 s}
    upper_animation: {fade: 0.08 s}
    animator:
      upper_joint: chest
      once: [{clip: attack}]
      events: [{clip: attack, time: 0.22 s, name: hit}]
    fighter: {idle: idle, run: run, jump: jump, attack: attack}
  armed_figure:
    prefab: figure
    children:
      sword:
        model: {file: art/sword.glb}
        follow_joint: {joint: hand.r, rotation: [90, 0, 0]}
  hero_art:
    prefab: armed_figure
    model: {file: art/hero.glb}
    hero: {carry_clip: carry}
  goblin_art:
    prefab: armed_figure
    model: {file: art/goblin.glb}
    model_setup: {scale: 0.82}
    upper_animation: {speed: 0.45}
  warden_art:
    prefab: goblin_art
    model_setup: {scale: 1.45}
    material: {color: "#ffa090"}
  keeper_art:
    prefab: figure
    model: {file: art/keeper.glb}

  crate_art: {model: {file: art/crate.glb}}   # 80 cm, about its middle.
  door_art: {model: {file: art/door.glb}}     # 1.8 m by 2.8 m, from its hinge.
  lift_art: {model: {file: art/lift.glb}}     # 2.6 m square, down from its top.
  key_art: {model: {file: art/key.glb}}
  gem_art: {model: {file: art/gem.glb}, material: {emission: "#104858"}}
  potion_art: {model: {file: art/potion.glb}, material: {emission: "#401018"}}
  torch:
    model: {file: art/torch.glb}
    children:
      flame:
        matrix: {position: [0, 1.75, 0]}
        light: {kind: point, color: "#ff9c48", intensity: 0.9, range: 7 m}
        particles: {rate: 30, life: 0.6 s, velocity: [0, 0.9, 0], spread: 0.3, size: 0.25,
                    growth: -1, color: "#ff9030", glow: true}
  portal_art:
    mesh: {shape: box, size: [1.8, 2.8, 0.1]}
    material: {color: "#70d8ffb0", unlit: true}
    rigid:
    particles: {rate: 40, life: 1.4 s, spread: 1.2, color: "#90e0ff", glow: true}
  fire:
    light: {kind: point, color: "#ffa850", intensity: 2.5, range: 24 m}
    particles: {rate: 160, life: 1.3 s, velocity: [0, 2.6, 0], spread: 0.9, size: 0.8,
                growth: -1, color: "#ff7820", glow: true}
    sound: {name: art/fanfare.wav, range: 30 m}

  swish: {sound: {name: art/swing.wav}, lifetime: {seconds: 0.1}}
  creak: {sound: {name: art/creak.wav}, lifetime: {seconds: 0.1}}
  sparks:
    sound: {name: art/hit.wav}
    particles: {burst: 24, life: 0.4 s, spread: 4, gravity: [0, -9, 0], color: "#ffd070", glow: true}
    lifetime: {seconds: 0.1}
  smoke:
    matrix:
    sound: {name: art/puff.wav}
    particles: {burst: 40, life: 0.9 s, velocity: [0, 1.5, 0], drag: 2, size: 0.4, growth: 1,
                color: "#b8a8c8c0"}
    lifetime: {seconds: 0.1}
  sparkle:
    sound: {name: art/chime.wav}
    particles: {burst: 30, life: 0.7 s, velocity: [0, 1, 0], color: "#b0f0ff", glow: true}
    lifetime: {seconds: 0.1}
