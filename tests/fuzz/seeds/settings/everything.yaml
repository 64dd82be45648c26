version: 1
volume: 80%
field_of_view: 70 deg
fullscreen: true
quality: high
keys: [space, "pad:a é"]
shirt: "#ff8800"
rest: {wait: 1.5}
