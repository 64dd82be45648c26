# Save this file while the playground runs, and it changes. `rigid` draws a mesh, and `rigid_body`
# makes it tumble. hills.png comes from tools/playground-assets.c.
version: 1

systems:
  physics:

shared:
  stone:
    material: {color: "#d8cdb8"}
    shader:
      source: |
        void surface(inout Surface s) {
            vec3 at = s.position - 0.02 * s.normal;
            float course = floor(at.y * 4.0);
            vec2 block = floor(at.xz * 2.0 + 0.5 * course);
            s.color.rgb *= 0.9 + 0.1 * sin(dot(vec3(block, course), vec3(12.9, 78.2, 37.7)));
        }
  timber:
    material: {color: "#7a5236"}
  rope:
    material: {color: "#ead9a8"}
  iron:
    material: {color: "#343a46", gloss: 0.6}
  red:
    material: {color: "#e0503a", gloss: 0.4}
  yellow:
    material: {color: "#f5bd32", gloss: 0.4}
  blue:
    material: {color: "#2f78dd", gloss: 0.5}
  white:
    material: {color: "#f4f1ea", gloss: 0.4}

prefabs:
  solid:                        # Its collider is made from whatever mesh it is given.
    mesh:
    mesh_collider: {fit: hull, friction: 0.6}
    rigid:
  masonry: {prefab: solid, material: stone, shader: stone, fixed: }
  step: {prefab: masonry, mesh: {size: [2, 0.25, 0.5]}}
  post: {prefab: solid, mesh: {shape: cylinder, size: [0.18, 1.1, 0.18]}, material: timber, fixed: }
  boundary: {collider: {shape: plane}, fixed: }

  crate:
    mesh: {size: 0.7}
    collider: {shape: box, size: 0.7, friction: 0.5}
    body: {mass: 6 kg}
    rigid_body:
    material: {color: "#dba45e"}
    shader:
      source: |
        void surface(inout Surface s) {
            vec2 edge = abs(s.uv - 0.5);
            bool batten = max(edge.x, edge.y) > 0.38 || abs(s.uv.x - s.uv.y) < 0.08;
            s.color.rgb *= batten ? 0.55 : 1.0 - 0.25 * step(0.9, fract(s.uv.y * 5.0));
        }
    rigid:
  barrel:
    prefab: solid
    mesh: {shape: cylinder, size: [0.7, 1, 0.7]}
    body: {mass: 15 kg, spin_drag: 0.5}
    rigid_body:
    material: red
    children:
      top_hoop: {matrix: {position: [0, 0.27, 0]}, mesh: &hoop {shape: cylinder, size: [0.72, 0.07, 0.72]}, material: iron, rigid: }
      low_hoop: {matrix: {position: [0, -0.27, 0]}, mesh: *hoop, material: iron, rigid: }
  ball:
    mesh: {shape: sphere, size: 0.36}
    collider: {radius: 0.18, restitution: 0.4, friction: 0.6}
    body: {mass: 5 kg, spin_drag: 2}
    rigid_body:
    material: white
    rigid:

  plank:                        # Hinged at its left edge: to the world, unless it is given `other`.
    mesh: {size: [0.54, 0.08, 1.6]}
    collider: {shape: box, size: [0.54, 0.08, 1.6], friction: 0.8}
    body: {mass: 10 kg}
    rigid_body:
    joint: {kind: hinge, anchor: [-0.3, 0, 0], axis: [0, 0, 1], turn: {damping: 20}}
    material: {color: "#b98550"}
    rigid:
    children:
      near: {prefab: ropes, matrix: {position: [0, 0, 0.76]}}
      far: {prefab: ropes, matrix: {position: [0, 0, -0.76]}}
  ropes:                        # Only for show.
    children:
      foot: {mesh: &strand {size: [0.66, 0.045, 0.045]}, matrix: {position: [0, 0.04, 0]}, material: rope, rigid: }
      hand: {mesh: *strand, matrix: {position: [0, 0.85, 0]}, material: rope, rigid: }
      tie: {mesh: {size: [0.025, 0.85, 0.025]}, matrix: {position: [0, 0.425, 0]}, material: rope, rigid: }
  rope_post:
    prefab: post
    children:
      tether: {mesh: {size: [0.36, 0.045, 0.045]}, matrix: {position: [0.18, 0.27, 0], rotation: [0, 0, -14]}, material: rope, rigid: }

  limb:                         # Joined at its top to its parent. `strength` is the joint's friction.
    mesh: {shape: capsule, size: [0.17, 0.46, 0.17]}
    collider: {shape: capsule, radius: 0.085, height: 0.46, friction: 0.6}
    body: {mass: 3 kg}
    rigid_body:
    joint: {other: .., anchor: [0, 0.2, 0], turn: {strength: 0.5}}
    material: yellow
    rigid:
  arm:
    prefab: limb
    joint: {kind: ball, swing: 100 deg, turn: {min: -45 deg, max: 45 deg}}
    children:
      forearm: {prefab: limb, matrix: {position: [0, -0.4, 0]}, joint: {kind: hinge, axis: [1, 0, 0], turn: {min: -140 deg, max: 0}}}
  leg:
    prefab: limb
    joint: {kind: ball, swing: 70 deg, turn: {min: -20 deg, max: 20 deg}}
    children:
      shin: {prefab: limb, matrix: {position: [0, -0.4, 0]}, joint: {kind: hinge, axis: [1, 0, 0], turn: {min: 0, max: 140 deg}}}
  ragdoll:
    mesh: {size: [0.42, 0.62, 0.24]}
    collider: {shape: box, size: [0.42, 0.62, 0.24], friction: 0.6}
    body: {mass: 14 kg}
    rigid_body:
    material: red
    rigid:
    children:
      head:
        prefab: limb
        matrix: {position: [0, 0.5, 0]}
        mesh: {shape: sphere, size: 0.32}
        collider: {shape: sphere, radius: 0.16}
        joint: {kind: ball, anchor: [0, -0.17, 0], swing: 35 deg, turn: {min: -60 deg, max: 60 deg}}
      left_arm: {prefab: arm, matrix: {position: [0.37, 0.08, 0], rotation: [0, 0, 20]}}
      right_arm: {prefab: arm, matrix: {position: [-0.37, 0.08, 0], rotation: [0, 0, -20]}}
      left_leg: {prefab: leg, matrix: {position: [0.12, -0.53, 0]}}
      right_leg: {prefab: leg, matrix: {position: [-0.12, -0.53, 0]}}

entities:
  player:
    matrix: {position: [-2, 0.8, 3]}
    mesh: {shape: capsule, size: [0.6, 1.6, 0.6]}
    collider: {shape: capsule, radius: 0.3, height: 1.6}
    body: {motion: character, mass: 70 kg, acceleration: 40, air_acceleration: 12}
    character: {step_height: 30 cm}
    intent:
    twin_stick:
    move_2d: {speed: 4 m/s}
    aim_2d: {turn_rate: 2 turn/s}
    jump: {speed: 5 m/s}
    material: blue
    rigid:
    children:
      visor: {matrix: {position: [0, 0.45, -0.17]}, mesh: {shape: sphere, size: [0.46, 0.26, 0.34]}, material: white, rigid: }
      pack: {matrix: {position: [0, 0.05, 0.3]}, mesh: {size: [0.4, 0.5, 0.18]}, material: yellow, rigid: }
      hand:                     # Overhead, so that a ball never starts beyond a wall.
        matrix: {position: [0, 1, -0.1], rotation: [2, 0, 0]}
        intent: player
        shoot: {pool: balls, rate: 3, speed: 14 m/s}
  balls:
    pool: {prototype: ball, capacity: 12, when_full: reuse}

  stairs:
    matrix: {position: [-5.6, 0, 0.75]}
    children:
      - {prefab: step, matrix: {position: [0, 0.125, -0], scale: [1, 1, 1]}}
      - {prefab: step, matrix: {position: [0, 0.25, -0.5], scale: [1, 2, 1]}}
      - {prefab: step, matrix: {position: [0, 0.375, -1], scale: [1, 3, 1]}}
      - {prefab: step, matrix: {position: [0, 0.5, -1.5], scale: [1, 4, 1]}}
      - {prefab: step, matrix: {position: [0, 0.625, -2], scale: [1, 5, 1]}}
      - {prefab: step, matrix: {position: [0, 0.75, -2.5], scale: [1, 6, 1]}}
      - {prefab: step, matrix: {position: [0, 0.875, -3], scale: [1, 7, 1]}}
      - {prefab: step, matrix: {position: [0, 1, -3.5], scale: [1, 8, 1]}}
  west_tower: {prefab: masonry, matrix: {position: [-5.6, 1, -5]}, mesh: {size: [4, 2, 4]}}
  east_tower: {prefab: masonry, matrix: {position: [5.6, 1, -5]}, mesh: {size: [4, 2, 4]}}
  slide:
    prefab: solid
    matrix: {position: [5.6, 0.93, -1.44], rotation: [32, 0, 0]}
    mesh: {size: [1.8, 0.12, 3.8]}
    mesh_collider: {friction: 0}
    material: blue
    fixed:

  gateway:
    matrix: {position: [-5.6, 2, -3.25]}
    children:
      left_wall: {prefab: masonry, matrix: {position: [-1.375, 0.5, 0]}, mesh: &wall {size: [1.25, 1, 0.5]}}
      right_wall: {prefab: masonry, matrix: {position: [1.375, 0.5, 0]}, mesh: *wall}
      left_jamb: {prefab: post, matrix: {position: [-0.78, 1.05, 0]}, mesh: &jamb {shape: box, size: [0.16, 2.1, 0.2]}}
      right_jamb: {prefab: post, matrix: {position: [0.78, 1.05, 0]}, mesh: *jamb}
      lintel: {prefab: post, matrix: {position: [0, 2.18, 0]}, mesh: {shape: box, size: [2, 0.16, 0.26]}}
      door:
        prefab: solid
        matrix: {position: [0, 1.04, 0]}
        mesh: {size: [1.28, 2, 0.08]}
        mesh_collider: {friction: 0}
        body: {mass: 20 kg}
        rigid_body:
        joint: {kind: hinge, anchor: [-0.6, 0, 0], turn: {min: -100 deg, max: 100 deg, stiffness: 40, damping: 20}}
        material: red
        children:
          knob: {matrix: {position: [0.48, 0, 0]}, mesh: {shape: sphere, size: [0.13, 0.13, 0.26]}, material: yellow, rigid: }

  bridge:                       # The planks start on an arc, which gives it its slack.
    matrix: {position: [0, 1.96, -5.4]}
    children:
      plank_1: {prefab: plank, matrix: {position: [-3.268, -0.071, 0], rotation: [0, 0, -13.75]}}
      plank_2: {prefab: plank, matrix: {position: [-2.682, -0.201, 0], rotation: [0, 0, -11.25]}, joint: {other: plank_1}}
      plank_3: {prefab: plank, matrix: {position: [-2.092, -0.305, 0], rotation: [0, 0, -8.75]}, joint: {other: plank_2}}
      plank_4: {prefab: plank, matrix: {position: [-1.497, -0.384, 0], rotation: [0, 0, -6.25]}, joint: {other: plank_3}}
      plank_5: {prefab: plank, matrix: {position: [-0.899, -0.436, 0], rotation: [0, 0, -3.75]}, joint: {other: plank_4}}
      plank_6: {prefab: plank, matrix: {position: [-0.300, -0.462, 0], rotation: [0, 0, -1.25]}, joint: {other: plank_5}}
      plank_7: {prefab: plank, matrix: {position: [0.300, -0.462, 0], rotation: [0, 0, 1.25]}, joint: {other: plank_6}}
      plank_8: {prefab: plank, matrix: {position: [0.899, -0.436, 0], rotation: [0, 0, 3.75]}, joint: {other: plank_7}}
      plank_9: {prefab: plank, matrix: {position: [1.497, -0.384, 0], rotation: [0, 0, 6.25]}, joint: {other: plank_8}}
      plank_10: {prefab: plank, matrix: {position: [2.092, -0.305, 0], rotation: [0, 0, 8.75]}, joint: {other: plank_9}}
      plank_11: {prefab: plank, matrix: {position: [2.682, -0.201, 0], rotation: [0, 0, 11.25]}, joint: {other: plank_10}}
      plank_12:
        prefab: plank
        matrix: {position: [3.268, -0.071, 0], rotation: [0, 0, 13.75]}
        joint: {other: plank_11}
        children:
          far_end: {joint: {kind: hinge, anchor: [0.3, 0, 0], axis: [0, 0, 1]}}
      post_1: {prefab: rope_post, matrix: {position: [-3.69, 0.55, 0.76]}}
      post_2: {prefab: rope_post, matrix: {position: [-3.69, 0.55, -0.76]}}
      post_3: {prefab: rope_post, matrix: {position: [3.69, 0.55, 0.76], rotation: [0, 180, 0]}}
      post_4: {prefab: rope_post, matrix: {position: [3.69, 0.55, -0.76], rotation: [0, 180, 0]}}

  dummy: {prefab: ragdoll, matrix: {position: [5.6, 3.4, -2.7], rotation: [20, 15, 0]}}

  pyramid:
    matrix: {position: [0.6, 0.35, -1]}
    children:
      - {prefab: crate, matrix: {position: [-1.14, 0, 0]}}
      - {prefab: crate, matrix: {position: [-0.38, 0, 0]}}
      - {prefab: crate, matrix: {position: [0.38, 0, 0]}}
      - {prefab: crate, matrix: {position: [1.14, 0, 0]}}
      - {prefab: crate, matrix: {position: [-0.76, 0.7, 0]}}
      - {prefab: crate, matrix: {position: [0, 0.7, 0]}}
      - {prefab: crate, matrix: {position: [0.76, 0.7, 0]}}
      - {prefab: crate, matrix: {position: [-0.38, 1.4, 0]}}
      - {prefab: crate, matrix: {position: [0.38, 1.4, 0]}}
      - {prefab: crate, matrix: {position: [0, 2.1, 0]}}
  stack:
    matrix: {position: [6.8, 2.35, -5.4]}
    children:
      bottom: {prefab: crate}
      second: {prefab: crate, matrix: {position: [0, 0.7, 0], rotation: [0, 12, 0]}}
      third: {prefab: crate, matrix: {position: [0, 1.4, 0], rotation: [0, -8, 0]}}
      top: {prefab: crate, matrix: {position: [0, 2.1, 0], rotation: [0, 20, 0]}}
  barrels:
    matrix: {position: [-8.4, 0.5, 1.5]}
    children:
      - {prefab: barrel, matrix: {position: [-0.38, 0, 0]}}
      - {prefab: barrel, matrix: {position: [0.38, 0, 0]}, material: blue}
      - {prefab: barrel, matrix: {position: [0, 1, 0]}, material: yellow}
      - {prefab: barrel, matrix: {position: [1.2, -0.15, 2], rotation: [90, 50, 0]}}

  turntable:
    prefab: solid
    matrix: {position: [2.6, 0.13, 4]}
    mesh: {shape: cylinder, size: [3.4, 0.2, 3.4]}
    body: {mass: 200 kg}
    rigid_body:
    joint: {kind: hinge, turn: {speed: 40 deg/s, strength: 2000}}
    material: white
    children:
      stripe: {mesh: &stripe {size: [3.3, 0.21, 0.3]}, material: red, rigid: }
      cross: {matrix: {rotation: [0, 90, 0]}, mesh: *stripe, material: red, rigid: }
  rider: {prefab: barrel, matrix: {position: [3.4, 0.73, 4.8]}, material: blue}

  hills:
    mesh: {file: hills.png, size: [72, 6, 72]}
    mesh_collider: {fit: height_field, friction: 0.3}
    fixed:
    material: {color: "#79b052"}
    shader:
      source: |
        void surface(inout Surface s) {
            vec2 tile = floor(s.position.xz / 2.0);
            s.color.rgb *= 1.0 - 0.1 * mod(tile.x + tile.y, 2.0);
            s.color.rgb = mix(s.color.rgb, vec3(0.42, 0.45, 0.14), smoothstep(0.0, 6.0, s.position.y));
        }
    rigid:
  west_edge: {prefab: boundary, collider: {normal: [1, 0, 0], offset: [-22, 0, 0]}}
  east_edge: {prefab: boundary, collider: {normal: [-1, 0, 0], offset: [22, 0, 0]}}
  north_edge: {prefab: boundary, collider: {normal: [0, 0, 1], offset: [0, 0, -20]}}
  south_edge: {prefab: boundary, collider: {normal: [0, 0, -1], offset: [0, 0, 20]}}

  sun:
    matrix: {rotation: {look: [1, -1.6, -0.8]}}
    light: {color: "#fff0d8", intensity: 0.8, range: 40, shadows: true}
    sky: {horizon: &haze "#c4dcf4", ground: *haze, intensity: 0.45}
    fog: {start: 28, end: 75}
  eye:
    camera: {field_of_view: 48 deg}
    follow_camera: {target: player, offset: [0, 5.2, 11.5], lag: 0.2 s}
