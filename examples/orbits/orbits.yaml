version: 1

entities:
  sun:
    mesh: {shape: sphere, size: 3}
    material: {color: "#ffd060", unlit: true}
    shader:
      source: |
        void surface(inout Surface s) {
            float rim = 1.0 - max(dot(s.normal, normalize(vec3(0, 9, 15))), 0.0);
            s.color.rgb = mix(vec3(1.0, 0.85, 0.4), vec3(1.0, 0.3, 0.02), rim);
        }
    light: {kind: point, color: "#fff2d8", intensity: 2.2, range: 40}
    particles: {rate: 90, life: 2.5, spread: 0.9, size: 1.7, color: "#ff801840", glow: true}
    spin: {speed: 18 deg/s}
    guides: {axis_length: 2.8}
    rigid:
    children:
      planet:
        matrix: {position: [6.5, 0, 0]}
        mesh: {shape: sphere, size: 1.5}
        material: {color: "#2a6fd6", gloss: 0.4}
        shader:
          source: |
            void surface(inout Surface s) {
                vec2 at = s.uv * 6.283;
                float land = sin(3.0 * at.x + 2.0 * sin(2.0 * at.y)) + sin(1.5 * at.y + 2.0 * sin(2.0 * at.x));
                if (land > 0.4) s.color.rgb = vec3(0.12, 0.42, 0.12);
                if (abs(s.uv.y - 0.5) > 0.4) s.color.rgb = vec3(0.9);
            }
        spin: {speed: 70 deg/s}
        guides: {axis_length: 1.4}
        rigid:
        children:
          moon:
            matrix: {position: [1.9, 0, 0]}
            mesh: {shape: sphere, size: 0.55}
            material: {color: "#d4d2cc"}
            guides: {axis_length: 0.8}
            rigid:

  stars:
    matrix: {position: [0, -12, -20], rotation: [-31, 0, 0]}
    mesh: {shape: quad, size: [80, 40, 1]}
    material: {color: "#070a18", unlit: true}
    shader:
      source: |
        void surface(inout Surface s) {
            vec2 at = s.uv * vec2(90, 45);
            vec3 dice = fract(sin(dot(floor(at), vec2(41.3, 17.9))) * vec3(913.1, 577.7, 331.3));
            float star = 1.0 - smoothstep(0.0, 0.08, distance(fract(at), 0.1 + 0.8 * dice.xy));
            s.color.rgb += star * pow(dice.z, 6.0);
        }
    rigid:

  starlight:
    light: {kind: ambient, color: "#b4c4ff", intensity: 0.3}

  eye:
    matrix: {position: [0, 8.2, 14.5], rotation: [-33, 0, 0]}
    camera: {field_of_view: 42 deg, background: "#070a18"}
