# knot.glb, rings.ogv and tiles.png come from tools/gallery-assets.c.
version: 1

shared:
  marble:
    material: {color: "#c9ccd6", gloss: 0.3}

prefabs:
  exhibit:
    mesh: {shape: sphere, size: 1.1}
    spin: {speed: 20 deg/s}
    rigid:
    children:
      plinth: {matrix: {position: [0, -0.8, 0]}, mesh: {shape: cylinder, size: [1.1, 0.5, 1.1]}, material: marble, rigid: }
      label: {matrix: {position: [0, 0.85, 0]}, text: {size: 0.24}}
  lantern:
    mesh: {shape: sphere, size: 0.18}
    material: {unlit: true, no_shadow: true}
    light: {kind: point, intensity: 1.8, range: 5}
    rigid:

entities:
  materials:
    matrix: {position: [0, 1.05, 2.8]}
    children:
      matt:
        prefab: exhibit
        matrix: {position: [-5, 0, -0.6]}
        material: {color: "#d9583b"}
        children: {label: {text: {text: matt}}}
      glossy:
        prefab: exhibit
        matrix: {position: [-3, 0, 0]}
        material: {color: "#2a62d8", gloss: 0.9}
        children: {label: {text: {text: glossy}}}
      textured:
        prefab: exhibit
        matrix: {position: [-1, 0, 0.3]}
        material: {color: "#7fe0a0", tiling: [4, 2], gloss: 0.4}
        texture: {file: tiles.png}
        children: {label: {text: {text: textured}}}
      glass:
        prefab: exhibit
        matrix: {position: [1, 0, 0.3]}
        material: {color: "#b0e4ff50", gloss: 1}
        children: {label: {text: {text: see-through}}}
      glowing:
        prefab: exhibit
        matrix: {position: [3, 0, 0]}
        material: {color: "#603010", emission: "#ff9a28"}
        children: {label: {text: {text: emissive}}}
      shaded:
        prefab: exhibit
        matrix: {position: [5, 0, -0.6]}
        material: {color: "#281848", gloss: 0.7}
        shader:
          source: |
            void surface(inout Surface s) {
                float band = sin(s.position.y * 22.0 + 2.0 * sin(s.uv.x * 18.85) - s.time * 3.0);
                s.emission = vec3(0.8, 0.15, 1.0) * smoothstep(0.5, 1.0, band);
            }
        children: {label: {text: {text: own shader}}}

  pedestal:
    matrix: {position: [-4, 0.9, -2.5]}
    mesh: {shape: cylinder, size: [1.8, 1.8, 1.8]}
    material: {color: "#4a4060", gloss: 0.5}
    spin: {speed: 25 deg/s}
    rigid:
    children:
      sculpture:
        matrix: {position: [0, 2.2, 0], scale: 1.3}
        model: {file: knot.glb}

  frame:
    matrix: {position: [2.4, 3.05, -3.5], rotation: [0, -8, 0]}
    mesh: {size: [5.9, 3.45, 0.2]}
    material: {color: "#30343f", gloss: 0.6}
    rigid:
    children:
      stand: {matrix: {position: [0, -2.3, 0]}, mesh: {size: [1.6, 1.5, 0.15]}, material: {color: "#30343f"}, rigid: }
      screen:
        matrix: {position: [0, 0, 0.11]}
        mesh: {shape: quad, size: [5.6, 3.15, 1]}
        material: {unlit: true}
        video: {file: rings.ogv, loop: true}
        rigid:

  floor:
    mesh: {shape: cylinder, size: [17, 0.02, 17]}
    material: {color: "#5d6478", tiling: 6, gloss: 0.5, no_shadow: true}
    texture: {file: tiles.png}
    rigid:

  sun:
    matrix: {rotation: {look: [1, -2, -1.4]}}
    light: {color: "#fff0dc", intensity: 0.65, shadows: true}
  lanterns:
    matrix: {position: [0, 0.6, 0]}
    spin: {speed: 20 deg/s}
    children:
      red: {prefab: lantern, matrix: {position: [-6.6, 0, 0]}, material: {color: "#ffb0a0"}, light: {color: "#ff5030"}}
      blue: {prefab: lantern, matrix: {position: [6.6, 0, 0]}, material: {color: "#b0d0ff"}, light: {color: "#3080ff"}}
  spotlight:
    matrix: {position: [-3, 8, 1.5], rotation: {look: [-1, -6.5, -4]}}
    light: {kind: spot, color: "#ffe8c0", intensity: 2, range: 20, angle: 30 deg}
  sky:
    light: {kind: ambient, color: "#b8c4f0", intensity: 0.3}

  tripod:
    matrix:
    children:
      eye:
        matrix: {position: [0, 4.8, 13], rotation: [-14, 0, 0]}
        camera: {field_of_view: 38 deg, background: "#12141e"}
