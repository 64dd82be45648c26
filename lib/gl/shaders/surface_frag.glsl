flat in vec4 v_color;
flat in vec4 v_emission_gloss;
flat in vec4 v_frame;
flat in float v_coarsest;
in vec4 v_vertex_color;
in vec2 v_uv;
in vec2 v_second_uv;
in vec3 v_position;
in vec3 v_normal;
in vec3 v_shade;
in float v_facing;

uniform sampler2D image;
uniform vec4 custom_values;

// A model's surface. The maps are in the order of tn_map_kind.
uniform sampler2D metal_map, normal_map, occlusion_map, emission_map;
uniform vec4 map_axes[4];    // The two columns that turn its coordinates.
uniform vec3 map_offsets[4]; // And 1 if it starts from the second coordinates.
uniform vec4 surface_numbers; // Metal, the cutoff, the normals' scale and the occlusion's strength.
uniform vec3 map_emission;

out vec4 pixel; // Linear, and multiplied by its opacity.

#if CUSTOM
void surface(inout Surface s);
#endif

vec2 uv_for(int map)
{
#if EXTRAS
    vec2 uv = map_offsets[map].z > 0.0 ? v_second_uv : v_uv;
#else
    vec2 uv = v_uv;
#endif
    return map_axes[map].xy * uv.x + map_axes[map].zw * uv.y + map_offsets[map].xy;
}

// The texture's own directions on the surface come from how both change across the screen.
vec3 bumped(vec3 normal)
{
    vec2 uv = uv_for(1);
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    vec2 across = dFdx(uv);
    vec2 up = dFdy(uv);
    float turn = across.x * up.y - across.y * up.x < 0.0 ? -1.0 : 1.0;
    vec3 along_u = (dFdx(v_position) * up.y - dFdy(v_position) * across.y) * turn;
    vec3 along_v = (dFdy(v_position) * across.x - dFdx(v_position) * up.x) * turn;
    along_u -= normal * dot(normal, along_u);
    vec3 right = along_u * inversesqrt(max(dot(along_u, along_u), 1e-30));
    vec3 top = cross(normal, right);
    top *= dot(top, along_v) > 0.0 ? -1.0 : 1.0;
    return normalize((right * bump.x + top * bump.y) * surface_numbers.z + normal * bump.z);
}

void apply_maps(inout Surface s)
{
#if PHYSICAL
    metal_here = surface_numbers.x;
#endif
#if METAL_MAP
    vec4 packed_values = texture(metal_map, uv_for(0));
    s.gloss = 1.0 - (1.0 - s.gloss) * packed_values.g;
    metal_here *= packed_values.b;
#endif
#if NORMAL_MAP
    s.normal = bumped(s.normal);
#endif
#if OCCLUSION_MAP
    unoccluded = mix(1.0, texture(occlusion_map, uv_for(2)).r, surface_numbers.w);
#endif
#if EMISSION_MAP
    s.emission += map_emission * texture(emission_map, uv_for(3)).rgb;
#endif
}

// The texture and the vertices' colours together.
vec4 own_color()
{
    vec4 texel = vec4(1.0);
#if FRAMED
    texel = read_framed(image, v_uv, v_frame, v_coarsest);
#elif TEXTURED
    texel = texture(image, v_uv);
#endif
#if COVERAGE_IMAGE
    texel = BLENDED + MASKED > 0 ? texel.rrrr : vec4(1.0, 1.0, 1.0, texel.r);
#endif
#if TEXTURED && (BLENDED || MASKED)
    texel = straight(texel);
#endif
#if EXTRAS
    texel *= v_vertex_color;
#endif
    return texel;
}

void main()
{
#if DEPTH_ONLY
#if MASKED
    if (own_color().a < surface_numbers.y)
        discard;
#endif
#else
    vec4 texel = own_color();
#if MASKED
    bool cut = texel.a < surface_numbers.y;
    texel.a = 1.0;
#endif
    Surface s = Surface(v_color * texel, v_emission_gloss.rgb, v_emission_gloss.a,
                        normalize(v_normal), v_position, v_uv, scene.time, custom_values);
    apply_maps(s);
#if TWO_SIDED
    s.normal = gl_FrontFacing ? s.normal : -s.normal;
#endif
#if CUSTOM
    surface(s);
#endif

#if PIXEL_LIT
    vec3 shown = lit(s);
#elif LIT
    vec3 sun = scene.lights[0].color.rgb * (max(v_facing, 0.0) * unshadowed());
    vec3 shown = texel.rgb * (v_shade + v_color.rgb * sun);
#else
    vec3 shown = s.color.rgb;
#endif
    shown += s.emission;

#if FOGGED
    float fog = clamp(distance(v_position, scene.fog_eye.xyz) * scene.fog.w + scene.fog_eye.w, 0.0, 1.0);
    // A particle that adds light fades to nothing.
    shown = mix(shown, scene.fog.rgb * (PARTICLES == 1 ? 1.0 - s.gloss : 1.0), fog);
#endif

#if PARTICLES
    vec2 offset = 2.0 * v_uv - 1.0;
    float inside = max(1.0 - dot(offset, offset), 0.0);
    float opacity = s.color.a * inside * inside * (3.0 - 2.0 * inside);
    pixel = vec4(shown, 1.0 - s.gloss) * opacity;
#elif BLENDED
    pixel = vec4(shown, 1.0) * s.color.a;
#else
    pixel = vec4(shown, 1.0);
#endif
#if MASKED
    // Last, since the maps need their neighbours' coordinates.
    if (cut)
        discard;
#endif
#endif
}
