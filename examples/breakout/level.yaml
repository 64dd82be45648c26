# Breakout's court. Edit it while the game runs.
version: 1

systems:
  physics: {gravity: 0}
  umpire: {paddle: paddle, balls: balls, bricks: bricks, lives: 3}

# Layers: 1 is whatever stops a ball, 2 the balls, and 4 whatever catches a capsule.
prefabs:
  block:
    collider: {shape: box, size: 1, restitution: 1}
    rigid:
  wall:
    prefab: block
    material: {color: "#56618a"}
  brick:
    prefab: block
    matrix: {scale: [1.4, 0.6, 0.7]}
    material: {gloss: 0.4}
    health:
    brick:
  ball:
    mesh: {shape: sphere, size: 45 cm}
    material: {color: white, emission: "#806040", gloss: 0.8}
    rigid:
    collider: {radius: 22.5 cm, layers: 2, mask: 1}
    body: {velocity: [0.3, 0, -1]}
    hazard: {damage: 1}
    bounds: {min: [-9, -1, -9], max: [9, 1, 9], action: recycle}
    ball: {speed: 10 m/s, paddle: paddle}
  capsule:
    matrix: {rotation: [0, 0, 90]}
    mesh: {shape: capsule, size: [0.45, 1.1, 0.45]}
    rigid:
    collider: {radius: 40 cm, trigger: true, mask: 4}
    body: {motion: kinematic, velocity: [0, 0, 4]}
    bounds: {min: [-9, -1, -9], max: [9, 1, 9], action: recycle}
  wide:
    prefab: capsule
    material: {color: "#4cf0a0", emission: "#106030"}
    capsule: {power: wide}
  split:
    prefab: capsule
    material: {color: "#ff6ee0", emission: "#601050"}
    capsule: {power: split}

entities:
  paddle:
    prefab: block
    matrix: {position: [0, 0, 6.5], scale: [2.6, 0.5, 0.5]}
    material: {color: "#e8ecff", gloss: 0.6}
    collider: {layers: 5}
    controller: {player: 0}
    paddle: {speed: 14 m/s, width: 2.6 m}
  balls:
  bricks:
    row as red: {z: -5.6, color: "#ff5d5d", hits: 2}
    row as orange: {z: -4.5, color: "#ffa94d"}
    row as yellow: {z: -3.4, color: "#ffe066"}
    row as blue: {z: -2.3, color: "#5cc8ff"}

  left: {prefab: wall, matrix: {position: [-8.25, 0, 0], scale: [0.5, 1, 16]}}
  right: {prefab: wall, matrix: {position: [8.25, 0, 0], scale: [0.5, 1, 16]}}
  back: {prefab: wall, matrix: {position: [0, 0, -8.25], scale: [17, 1, 0.5]}}
  floor:
    matrix: {position: [0, -0.3, 0]}
    mesh: {shape: plane, size: [16, 1, 16]}
    material: {color: "#252c4a", no_shadow: true}
    rigid:
  sun:
    matrix: {rotation: {look: [-1, -3, -1.2]}}
    light: {shadows: true}
  camera:
    matrix: {position: [0, 17, 13.5], rotation: {look: [0, -17, -12.2]}}
    camera: {field_of_view: 40 deg, background: "#0e1120"}
