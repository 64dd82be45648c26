# Collision layers: 1 stops the car, 2 is what its wheels roll on, and 4 is the car.
version: 1

systems:
  physics:

shared:
  paint:
    material: {color: "#e5432e", gloss: 0.8}
  rubber:
    material: {color: "#1d1f24"}
  steel:
    material: {color: "#cfd6e0", gloss: 0.7}
  olive:
    material: {color: "#6b7f45", gloss: 0.2}
  yellow:
    material: {color: "#f2b92c"}

prefabs:
  wheel:
    dashboard: /car
    wheel: {radius: 40 cm, spring_length: 50 cm, stiffness: 12000, damping: 900}
    children:
      tyre: {matrix: {rotation: [0, 0, 90]}, mesh: {shape: cylinder, size: [0.8, 0.32, 0.8]}, material: rubber, rigid: }
      spoke: {mesh: {size: [0.36, 0.5, 0.12]}, material: steel, rigid: }
  track:
    mesh: {size: [0.7, 0.8, 3.8]}
    material: rubber
    rigid:
  bump:
    mesh: {shape: capsule, size: [0.7, 3.4, 0.7]}
    collider: {shape: capsule, radius: 0.35, height: 3.4, layers: 2}
    material: yellow
    rigid:

entities:
  car:
    matrix: {position: [-1, 0, 6.5], rotation: [0, -90, 0]}
    collider: {radius: 1.3, offset: [0, 1.3, 0], layers: 4, mask: 1}
    body: {motion: character}
    bounds: {min: [-12, -1, -8], max: [12, 1, 8]}
    dashboard:
    drive: {top_speed: 36 km/h, lock: 35 deg, wheelbase: 2, cruise: [-0.52, 0.45]}
    children:
      chassis:
        matrix: {position: [0, 0.75, 0]}
        chassis: {mass: 700 kg, inertia: 650}
        mesh: {size: [1.4, 0.45, 3.1]}
        material: paint
        rigid:
        children:
          front_left: {prefab: wheel, matrix: {position: [-0.88, -0.35, -1]}, wheel: {steers: true}}
          front_right: {prefab: wheel, matrix: {position: [0.88, -0.35, -1]}, wheel: {steers: true}}
          rear_left: {prefab: wheel, matrix: {position: [-0.88, -0.35, 1]}}
          rear_right: {prefab: wheel, matrix: {position: [0.88, -0.35, 1]}}
          boot: {matrix: {position: [0, 0.35, 1.1]}, mesh: {size: [1.3, 0.3, 0.8]}, material: paint, rigid: }
          windscreen:
            matrix: {position: [0, 0.45, -0.45], rotation: [25, 0, 0]}
            mesh: {size: [1.3, 0.55, 0.04]}
            material: {color: "#bfe6ff80", gloss: 1}
            rigid:
          driver:
            matrix: {position: [0, 0.35, 0.3]}
            mesh: {shape: capsule, size: [0.6, 0.8, 0.45]}
            material: {color: "#2f6fdd"}
            rigid:
            children:
              helmet: {matrix: {position: [0, 0.58, 0]}, mesh: {shape: sphere, size: 0.46}, material: steel, rigid: }
          headlight:
            matrix: {position: [0, 0.05, -1.58], rotation: [-12, 0, 0]}
            mesh: {size: [1, 0.16, 0.08]}
            material: {color: "#fff6d0", unlit: true}
            light: {kind: spot, color: "#ffe9b0", intensity: 9, range: 14, angle: 55 deg}
            rigid:

  tank:
    matrix: {position: [-1, 0, 0.4]}
    collider: {radius: 2, offset: [0, 1.3, 0]}
    spin: {speed: -12 deg/s}
    children:
      hull: {matrix: {position: [0, 0.75, 0]}, mesh: {size: [2.2, 0.7, 3.4]}, material: olive, rigid: }
      left_track: {prefab: track, matrix: {position: [-1.2, 0.4, 0]}}
      right_track: {prefab: track, matrix: {position: [1.2, 0.4, 0]}}
      turret:
        matrix: {position: [0, 1.4, 0]}
        mesh: {shape: cylinder, size: [1.7, 0.6, 1.7]}
        material: olive
        chase: {target: car}
        aim_2d: {turn_rate: 90 deg/s}
        rigid:
        children:
          barrel: {matrix: {position: [0, 0.05, -1.8], rotation: [90, 0, 0]}, mesh: {shape: cylinder, size: [0.24, 2.2, 0.24]}, material: olive, rigid: }
          hatch: {matrix: {position: [0.2, 0.35, 0.2]}, mesh: {shape: cylinder, size: [0.6, 0.12, 0.6]}, material: rubber, rigid: }

  rail:
    matrix: {position: [9, 0.1, 0]}
    mesh: {size: [0.5, 0.2, 11]}
    collider: {shape: box, size: [2, 4, 11]}
    material: rubber
    rigid:
    children:
      platform:
        shuttle: {reach: [0, 0, 4], period: 7 s}
        mesh: {size: [2.4, 0.7, 2.2]}
        material: yellow
        rigid:
        children:
          sparks:
            matrix: {position: [0.9, 0.4, 0]}
            particles: {rate: 90, life: 0.6, velocity: [3, 3, 0], gravity: [0, -9, 0], size: 0.09, color: "#ffb040", glow: true}
          saw:
            matrix: {position: [0, 0.7, 0], rotation: [90, 0, 0]}
            mesh: {shape: cylinder, size: [1.8, 0.08, 1.8]}
            material: steel
            spin: {speed: 1.2 turn/s}
            rigid:
            children:
              hub: {mesh: {size: [0.6, 0.16, 0.2]}, material: paint, rigid: }
              teeth_1: {mesh: &teeth {size: [1.5, 0.05, 1.5]}, material: steel, rigid: }
              teeth_2: {matrix: {rotation: [0, 30, 0]}, mesh: *teeth, material: steel, rigid: }
              teeth_3: {matrix: {rotation: [0, 60, 0]}, mesh: *teeth, material: steel, rigid: }

  floor:
    matrix: {position: [0, -0.25, 0]}
    mesh: {size: [27, 0.5, 19]}
    material: {color: "#596273", no_shadow: true}
    shader:
      source: |
        void surface(inout Surface s) {
            vec2 tile = floor(s.position.xz / 2.0 + 0.5);
            s.color.rgb *= 1.0 - 0.14 * mod(tile.x + tile.y, 2.0);
        }
    collider: {shape: plane, offset: [0, 0.25, 0], layers: 3}
    rigid:
  bump_1: {prefab: bump, matrix: {position: [4.6, -0.17, 3.6], rotation: [90, 60, 0]}}
  bump_2: {prefab: bump, matrix: {position: [-1, -0.17, -5.8], rotation: [90, 0, 0]}}
  bump_3: {prefab: bump, matrix: {position: [-8.3, -0.17, 1], rotation: [90, 90, 0]}}

  dusk:
    matrix: {rotation: {look: [-1, -1.7, -0.9]}}
    light: {color: "#ffe6cc", intensity: 0.75, range: 45, shadows: true}
  sky:
    light: {kind: ambient, color: "#a9bcf0", intensity: 0.4}
  eye:
    matrix: {position: [0, 13, 20], rotation: [-36, 0, 0]}
    camera: {field_of_view: 38 deg, background: "#161b28"}
