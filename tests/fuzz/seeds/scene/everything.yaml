version: 1

systems:
  weather: {wind: 0, rain: 20%}

shared:
  brass:
    paint: {color: "#b5a642", gloss: 0.9}

prefabs:
  car:
    shape: {sides: 6}
    paint: brass
    drift: {speed: 0.25}
    children:
      wheel:
        pose: {position: [50 cm, 0, -1.5], rotation: [0, 90, 0]}
        chase: {target: car}
  racer:
    prefab: car
    drift: {speed: 2, priority: 50}

entities:
  taxi:
    prefab: car
    paint: {color: yellow}
    children:
      wheel:
        pose: {scale: 2}
  café:
    prefab: racer
    without: [shape]
    drift as wobble: {speed: -0.5}
    data.life:
  garage:
    enabled: false
    pool: {prototype: racer, capacity: 4}
    children:
      - {name: crate, pose: &corner {position: {x: 1.5, z: 2 ft}}}
      - {name: crate, id: last_crate, pose: *corner}
      - component.life:
  tools:
    kit:
      on: no
      small: -128
      big: 0xffffffffffffffff
      mood: angry
      length: 40 mm
      angle: 90°
      mass: 24 g
      number: 1.5
      precise: 0.1
      size: [3, 4]
      turn: {axis: [0, 0, 1], angle: 30}
      tint: rgb(255, 136, 0)
      label: "日本語 \"quoted\""
      scores: [1, 2]
      first: {at: taxi/wheel}
      stops:
        - {wait: 250 ms, at: last_crate}
        - {wait: 0}
      dice: 42
      who: .
      motor: café/wobble
      paint: brass
      anything: taxi/pose
