# Where stock.c starts from: the first release's types at work, with values that are not defaults.
version: 1

systems:
  input:
  physics: {gravity: [0, -7, 0]}
  spawner:

shared:
  brass:
    material: {color: "#b5a642", gloss: 0.9, emission: "#201000", tiling: [2, 3], two_sided: true}

prefabs:
  bullet:
    body: {motion: kinematic}
    collider: {radius: 0.5, trigger: true, layers: 4, mask: 2}
    size: {size: [40, 40, 60], unit: cm}
    hazard: {damage: 2, single_use: true}
    lifetime: {seconds: 1.25}
  enemy:
    body: {motion: character, mass: 30 kg, max_slope: 40 deg}
    collider: {shape: capsule, radius: 0.4, height: 1.6, offset: [0, 0.8, 0], layers: 2}
    chase: {target: /ship, distance: 1.5}
    move_2d: {speed: 3, acceleration: 9}
    health: {points: 3, low: 1}

entities:
  ground:
    collider: {shape: plane, friction: 0.4, surface: 3}
  ball:
    matrix: {position: [6, 1.5, 2], rotation: [10, 20, 30], scale: 1.5}
    mesh: {shape: sphere, size: 60 cm}
    material: brass
    texture: {file: examples/gallery/tiles.png}
    shader: {source: "void surface(inout Surface s) {}", values: [1, 2, 3, 4]}
    collider: {radius: 30 cm, restitution: 80%, friction: 0.3}
    body: {velocity: [-1, 0, 0.5], spin: [0, 90 deg, 0], mass: 24 g, drag: 0.1}
    bounds: {min: [5, -1, -9], max: [9, 9, 9], action: bounce}
    rigid:
  hoop:
    matrix: {position: [5.5, 0.3, 2.5]}
    collider: {shape: box, size: [3, 0.2, 3], trigger: true}

  ship:
    matrix: {position: [0, 0.8, 0]}
    controller: {player: 1}
    twin_stick: {fire_action: 2}
    body: {motion: kinematic}
    collider: {radius: 0.45}
    move_2d: {speed: 2, acceleration: 20}
    aim_2d: {turn_rate: 3 turn/s}
    shoot: {pool: bullets, rate: 6, speed: 9, muzzle: [0, 0, -0.7], spread: 8 deg}
    health: {points: 50, low: 49}
    sound: {name: hum, volume: 0.4, range: 12, waits: true}
    blackboard:
      entries:
        - {name: alarm, number: 0.1}
        - {name: home, kind: vector, vector: [1, 2, 3]}
        - {name: prey, kind: entity, entity: /ball}
        - {name: motto, kind: text, text: "café \"olé\""}
    children:
      label:
        text: {text: 日本語, size: 0.5, color: orange, bold: true}
      exhaust:
        particles: {rate: 20, burst: 5, life: 0.5, velocity: [0, 0, 2], glow: true}
  bullets: {pool: {prototype: bullet, capacity: 4, when_full: reuse}}
  enemies: {pool: {prototype: enemy, capacity: 3, when_full: refuse}}
  gate:
    matrix: {position: [0, 0, -5]}
    spawn_point: {pool: enemies, rate: 3, radius: 1, limit: 3}
  coward:
    matrix: {position: [-2, 0, 1]}
    flee: {target: /ship, distance: 6}
    move_2d: {speed: 1}
    texture: {file: examples/gallery/tiles.png}
    sprite_sheet: {columns: 4, rows: 2, clips: [{name: run, first: 2, count: 4, rate: 12}]}
    animation: {clip: run, speed: 1.5}
    sprite: {size: [1, 2], facing: upright}

  puppet:
    material: brass
    skinned:
  sculpture:
    matrix: {position: [-4, 2, 0]}
    spin: {axis: [1, 1, 0], speed: 25 deg/s}
    model: {file: examples/gallery/knot.glb}
  screen:
    video: {file: examples/gallery/rings.ogv, loop: true, time: 0.5}

  lamp:
    light: {kind: spot, color: "#ffe8c0", intensity: 2, range: 20, angle: 30 deg, shadows: true}
  eye:
    camera: {projection: orthographic, height: 20, far_clip: 80, background: "#12141e"}
    follow_camera: {target: /ship, offset: [0, 9, 4], lag: 0.3, turns: true}
