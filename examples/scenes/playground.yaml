# Stock types only. Run `tern-scene view` on this file, and edit it while it runs.
version: 1

systems:
  physics:

shared:
  stone:
    material: {color: "#8a93a3"}

prefabs:
  ball:
    mesh: {shape: sphere, size: 60 cm}
    material: {color: "#e8503a", gloss: 0.8}
    collider: {radius: 30 cm, restitution: 95%}
    body:
    rigid:
  lamp:
    mesh: {shape: cylinder, size: [15 cm, 2, 15 cm]}
    material: stone
    rigid:
    children:
      bulb:
        matrix: {position: [0, 1.2, 0]}
        mesh: {shape: sphere, size: 40 cm}
        material: {color: "#ffe2a8", unlit: true, no_shadow: true}
        light: {kind: point, color: "#ffc870", range: 5}
        rigid:

entities:
  sun:
    matrix: {rotation: {look: [-1, -2, -1.2]}}
    light: {intensity: 0.8, shadows: true}

  ground:
    mesh: {shape: plane, size: 9}
    material: {color: "#4f7d5b"}
    collider: {shape: plane}
    rigid:

  carousel:
    matrix: {position: [0, 15 cm, 0]}
    mesh: {shape: cylinder, size: [3.2, 30 cm, 3.2]}
    material: stone
    spin: {speed: 40 deg/s}
    rigid:
    children:
      crate:
        matrix: {position: [0.8, 55 cm, 0], rotation: [0, 30, 0]}
        mesh: {shape: box, size: 80 cm}
        material: {color: "#c9955c"}
        rigid:
      cone:
        matrix: {position: [-0.8, 75 cm, 0]}
        mesh: {shape: cone, size: [80 cm, 1.2, 80 cm]}
        material: {color: "#f2c14e", gloss: 0.5}
        rigid:

  red_ball:
    prefab: ball
    matrix: {position: [-2.6, 2, 2]}
  blue_ball:
    prefab: ball
    matrix: {position: [2.6, 3, 2]}
    material: {color: "#3a86e8"}

  left_lamp:
    prefab: lamp
    matrix: {position: [-3, 1, -3]}
  right_lamp:
    prefab: lamp
    matrix: {position: [3, 1, -3]}
