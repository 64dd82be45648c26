# Save this file while the game runs, and it changes. `tern-scene types` lists what it may hold.
version: 1

systems:
  physics:

prefabs:
  block:
    mesh:
    mesh_collider: {fit: hull}
    material: {color: "#e3d3b4"}
    rigid:                      # Draws the mesh.
  coin:
    collider: {radius: 40 cm, trigger: true}
    spin: {speed: 150 deg/s}
    children:
      face:
        matrix: {rotation: [90, 0, 0]}
        mesh: {shape: cylinder, size: [70 cm, 10 cm, 70 cm]}
        material: {color: "#ffc526", emission: "#553800", gloss: 0.8}
        rigid:

entities:
  hero:
    matrix: {position: [0, 0.7, 3]}
    mesh: {shape: capsule, size: [0.8, 1.4, 0.8]}
    material: {color: "#e8503a", gloss: 0.5}
    rigid:
    collider: {shape: capsule, radius: 0.4, height: 1.4}
    body: {motion: character, acceleration: 40, air_acceleration: 20, gravity_scale: 2}
    controller: {player: 0}
    player: {speed: 5 m/s, jump_speed: 8 m/s}

  eye:
    camera: {field_of_view: 50 deg}
    follow_camera: {target: hero, offset: [0, 5, 11], lag: 0.2 s}
  sun:
    matrix: {rotation: {look: [1, -1.6, -0.8]}}
    light: {color: "#fff0d8", intensity: 0.8, range: 40, shadows: true}
    sky: {horizon: "#c4dcf4", ground: "#c4dcf4", intensity: 0.45}
    fog: {start: 20, end: 60}
  ground:
    mesh: {shape: plane, size: 200}
    material: {color: "#5c9e5a"}
    collider: {shape: plane}
    rigid:

  low: {prefab: block, matrix: {position: [-4, 0.5, -2]}, mesh: {size: [3, 1, 3]}}
  middle: {prefab: block, matrix: {position: [0, 1, -4]}, mesh: {size: [3, 2, 3]}}
  high: {prefab: block, matrix: {position: [4, 1.5, -2]}, mesh: {size: [3, 3, 3]}}

  coins:
    children:
      ahead: {prefab: coin, matrix: {position: [0, 0.8, 0]}}
      left: {prefab: coin, matrix: {position: [-4, 0.8, 3]}}
      right: {prefab: coin, matrix: {position: [4, 0.8, 3]}}
      on_low: {prefab: coin, matrix: {position: [-4, 1.8, -2]}}
      on_middle: {prefab: coin, matrix: {position: [0, 2.8, -4]}}
      on_high: {prefab: coin, matrix: {position: [4, 3.8, -2]}}
