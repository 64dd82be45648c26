version: 1

systems:
  physics:

shared:
  figure: {mesh: , texture: , skeleton: } # figure.c fills these in.

prefabs:
  creature:
    collider: {shape: capsule, radius: 35 cm, height: 1.8, offset: [0, 0.9, 0]}
    body: {motion: character, mass: 40 kg}
    bounds: {min: [-8.5, -1, -5], max: [8.5, 20, 5]}
    move_2d: {speed: 1.9, acceleration: 8}
    aim_2d: {turn_rate: 400 deg/s}
    gait:
    mesh: figure
    texture: figure
    skeleton: figure
    animation: {fade: 0.25 s}
    skinned:
  stroller:
    prefab: creature
    material: {color: "#ff9538", gloss: 0.3}
    stroll: {radius: 2}
  coward:
    prefab: creature
    material: {color: "#4aa3ff", gloss: 0.3}
    flee: {target: /bomb/fuse, distance: 6} # It stands still while its target is disabled.

  blast:
    lifetime: {seconds: 0.15 s}
    matrix: {position: [0, 0.6, 0]}
    light: {kind: point, color: "#ffb060", intensity: 4, range: 8}
    particles as fire: {burst: 160, life: 0.8, spread: 8, drag: 3, velocity: [0, 2, 0], size: 0.9, growth: -0.6, color: "#ffd040", end_color: "#e0300000"}
    particles as smoke: {burst: 50, life: 2.2, spread: 3, drag: 2, gravity: [0, 1.5, 0], size: 0.7, growth: 2, color: "#50505890"}
    particles as sparks: {burst: 120, life: 1.3, spread: 9, velocity: [0, 5, 0], gravity: [0, -9.8, 0], color: "#fff0b0"}

  tree:
    mesh: {shape: cylinder, size: [0.3, 1.6, 0.3]}
    material: {color: "#7a5638"}
    rigid:
    children:
      crown: {matrix: {position: [0, 1.9, 0]}, mesh: {shape: cone, size: [1.8, 2.6, 1.8]}, material: {color: "#2f8050"}, rigid: }

entities:
  walker: {prefab: stroller, matrix: {position: [-2, 0, 0]}}
  runner: {prefab: coward, matrix: {position: [3.4, 0, -0.9], rotation: [0, 150, 0]}}
  other_runner: {prefab: coward, matrix: {position: [0.2, 0, -0.6], rotation: [0, 200, 0]}}

  bomb:
    matrix: {position: [2, 0, 0]}
    collider: {radius: 50 cm, trigger: true}
    bomb: {fuse: fuse, blast: blast, delay: 5 s, radius: 5, momentum: 280}
    mesh: {shape: cylinder, size: [1, 0.16, 1]}
    material: {color: "#30343c", gloss: 0.6}
    rigid:
    children:
      button: {mesh: {shape: sphere, size: [0.5, 0.36, 0.5]}, material: {color: "#e02828", gloss: 0.8}, rigid: }
      fuse:
        enabled: false
        matrix: {position: [0, 0.25, 0]}
        light: {kind: point, color: "#ff5020", intensity: 2, range: 2.5}
        particles: {rate: 120, life: 0.6, velocity: [0, 3, 0], spread: 1.3, gravity: [0, -6, 0], size: 0.08, color: "#ffe070", end_color: "#ff400000"}

  meadow:
    mesh: {shape: plane, size: 300}
    material: {color: "#86c06c", no_shadow: true}
    shader:
      source: |
        void surface(inout Surface s) {
            float path = 1.0 - smoothstep(0.5, 0.56, abs(length(s.position.xz) - 2.0));
            s.color.rgb = mix(s.color.rgb, vec3(0.7, 0.58, 0.34), path);
        }
    collider: {shape: plane}
    rigid:
  tree_1: {prefab: tree, matrix: {position: [-8, 0, -7]}}
  tree_2: {prefab: tree, matrix: {position: [-5.5, 0, -9], scale: 1.2}}
  tree_3: {prefab: tree, matrix: {position: [5, 0, -8]}}
  tree_4: {prefab: tree, matrix: {position: [9.5, 0, -7], scale: 1.3}}

  sun:
    matrix: {rotation: {look: [-1, -2, -1.3]}}
    light: {color: "#fff4e0", intensity: 0.85, shadows: true}
  sky:
    light: {kind: ambient, color: "#cfe0ff", intensity: 0.45}
  eye:
    matrix: {position: [0.8, 4.4, 12], rotation: [-13, 0, 0]}
    camera: {field_of_view: 42 deg, background: "#c4e4fa"}
