# Edit this while the game runs. Collision layers: 1 is the ship, 2 enemies, and 4 what hurts them.
version: 1

systems:
  physics: {gravity: 0}
  spawner:
  referee: {ship: ship, gate: gate, blasts: blasts, urgency: 0.03}

shared:
  sheet:
    texture: # art.c paints it.
    sprite_sheet:
      columns: 4
      rows: 3
      clips:
        - {name: fly, first: 0, count: 4, rate: 16}
        - {name: prowl, first: 4, count: 2, rate: 5}
        - {name: panic, first: 6, count: 2, rate: 12}
        - {name: burst, first: 8, count: 4, rate: 12, once: true}

prefabs:
  picture:
    texture: sheet
    sprite_sheet: sheet
    sprite: {size: 1.5, facing: flat}

  bullet:
    body: {motion: kinematic}
    collider: {radius: 0.5, trigger: true, layers: 4, mask: 2}
    size: {size: [14, 14, 60], unit: cm}
    hazard: {damage: 1, single_use: true}
    bounds: {min: [-19, -1, -11], max: [19, 1, 11], action: recycle}
    material: {color: "#ffe98a", unlit: true}
    sound: {name: pew, volume: 0.2, range: 30}
    rigid:

  enemy:
    prefab: picture
    animation: {clip: prowl}
    material: {color: "#ff5f9e"}
    body: {motion: character} # A crowd blocks itself, with no cascade of bounces.
    collider: {radius: 0.65, layers: 2, mask: 6}
    chase: {target: /ship}
    coward: {threat: /ship, pallor: "#8fe0c0"}
    move_2d: {speed: 3.6, acceleration: 9}
    aim_2d: {turn_rate: 1 turn/s}
    health: {points: 3, low: 1}
    bounds: {min: [-24, -1, -24], max: [24, 1, 24], action: recycle}
    children:
      sting:
        collider: {radius: 0.7, trigger: true, layers: 4, mask: 1}
        hazard: {damage: 1, single_use: true}

  blast:
    prefab: picture
    animation: {clip: burst}
    sprite: {size: 2.4}
    particles: {burst: 30, life: 0.7, spread: 9, drag: 3, size: 0.22, color: "#ffb050", glow: true}
    sound: {name: boom, volume: 0.6, range: 30}
    lifetime: {seconds: 0.33 s}

entities:
  ship:
    prefab: picture
    animation: {clip: fly}
    body: {motion: kinematic}
    collider: {radius: 0.45, layers: 1, mask: 4}
    twin_stick: {fire_when_aiming: true}
    move_2d: {speed: 9, acceleration: 60}
    aim_2d: {turn_rate: 3 turn/s}
    shoot: {pool: bullets, rate: 12, speed: 28, muzzle: [0, 0, -0.7], spread: 3 deg}
    bounds: {min: [-16.8, 0, -9], max: [16.8, 0, 9]}
    health: {points: 5}
    children:
      ram: # What stings the ship dies of it.
        collider: {radius: 0.45, trigger: true, layers: 4, mask: 2}
        hazard: {damage: 3}

  bullets: {pool: {prototype: bullet, capacity: 64}}
  enemies: {pool: {prototype: enemy, capacity: 32}}
  blasts: {pool: {prototype: blast, capacity: 32, when_full: reuse}}
  gate: {spawn_point: {pool: enemies, rate: 1.2, radius: 21, limit: 32}}

  backdrop:
    matrix: {position: [0, -5, 0]}
    mesh: {shape: plane, size: 80}
    material: {unlit: true}
    shader:
      source: |
        void surface(inout Surface s) {
            vec2 cell = abs(fract(s.position.xz / 2.0) - 0.5);
            float line = smoothstep(0.47, 0.5, max(cell.x, cell.y));
            float glow = 1.0 - smoothstep(0.0, 24.0, length(s.position.xz));
            s.color.rgb = vec3(0.003, 0.004, 0.014) + glow * vec3(0.012, 0.012, 0.05) * (1.0 + 2.0 * line);
        }
    rigid:
  ambience:
    light: {kind: ambient}
  eye:
    matrix: {position: [0, 12, 0], rotation: [-90, 0, 0]}
    camera: {projection: orthographic, height: 20}
