# A singles court. Save this file and a running game follows it.
# x runs from the centre line, y up, and z from the front wall.
version: 1

systems:
  physics:

entities:
  court:
    paint:
      floor: "#d9b47c"
      front_wall: "#f1eee6"
      side_walls: "#e9e6de"
      lines: "#c8202a"
      tin: "#d4d2cc"
      glass: "#a8d4e038"
      ball: "#16161a"
      shirts: ["#1f74d6", "#ee7a1c"]
    children:
      floor:
        surface: {kind: floor}
        collider: {shape: plane, normal: [0, 1, 0], friction: 0.45}
      front_wall:
        surface: {kind: front}
        collider: {shape: plane, normal: [0, 0, 1]}
      left_wall:
        surface: {kind: left}
        matrix: {position: [-3.2, 0, 0]}
        collider: {shape: plane, normal: [1, 0, 0]}
      right_wall:
        surface: {kind: right}
        matrix: {position: [3.2, 0, 0]}
        collider: {shape: plane, normal: [-1, 0, 0]}
      back_wall:
        surface: {kind: back}
        matrix: {position: [0, 0, 9.75]}
        collider: {shape: plane, normal: [0, 0, -1]}
      ceiling:
        surface: {kind: ceiling}
        matrix: {position: [0, 5.64, 0]}
        collider: {shape: plane, normal: [0, -1, 0]}
