version: 1

prefabs:
  bird: # flock.c gives each its place, its colour and its "circle".
    threat: hawk
    dodge:
    fly:
    mesh: {shape: plane, size: 0.12}
    material: {unlit: true, no_shadow: true}
    rigid:

entities:
  beat:
    matrix: {position: [12, 0, 0]}
    spin: {speed: 25 deg/s}
    children:
      hawk:
        matrix: {position: [22, 0, 0]}
        threat: {radius: 5}
        menace:
        mesh: {shape: sphere, size: 1.4}
        material: {color: "#ff5040", unlit: true}
        rigid:

  ambience:
    light: {kind: ambient}
  eye:
    matrix: {position: [0, 84, 66], rotation: [-54, 0, 0]}
    camera: {field_of_view: 45 deg, background: "#060814"}
