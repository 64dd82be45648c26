# What is behind the first menu.
version: 1
include: art.yaml

entities:
  level: {prefab: courtyard_art}
  weather: {prefab: evening}
  door: {prefab: door_art, matrix: {position: [-0.9, 2.4, -13]}}
  pivot:
    matrix: {position: [0, 0, -4], rotation: {yaw: -25}}
    tween: {field: matrix.rotation, by: {yaw: 50}, seconds: 20, ease: smooth, loop: back_and_forth}
    children:
      eye:
        matrix: {position: [0, 7, 16], rotation: {pitch: -9}}
        camera:
