flat in vec4 v_color;
flat in vec4 v_emission_gloss;
in vec2 v_uv;
in vec3 v_position;
in vec3 v_normal;
in vec4 v_shadow;
in vec3 v_shade;
in float v_facing;

uniform sampler2D image;
uniform sampler2DShadow shadow_map;
uniform vec4 custom_values;

out vec4 pixel; // Linear, and multiplied by its opacity.

struct Surface {
    vec4 color;
    vec3 emission;
    float gloss;
    vec3 normal;
    vec3 position;
    vec2 uv;
    float time;
    vec4 values;
};

#if CUSTOM
void surface(inout Surface s);
#endif

// How much of the first light gets here.
float unshadowed()
{
#if !SHADOWED
    return 1.0;
#else
#if SUN_FIRST
    vec3 at = v_shadow.xyz;
#else
    vec3 at = v_shadow.xyz / v_shadow.w;
#endif
    at.z = min(at.z, 1.0);
#if SOFT_SHADOWS
    vec3 a = vec3(0.9, 0.3, 0.0) * scene.shadow_step;
    vec3 b = vec3(-0.3, 0.9, 0.0) * scene.shadow_step;
    return 0.25 * (texture(shadow_map, at + a) + texture(shadow_map, at - a) +
                   texture(shadow_map, at + b) + texture(shadow_map, at - b));
#else
    return texture(shadow_map, at);
#endif
#endif
}

// What a surface sends to the eye of a unit of light that comes from `way`.
vec3 reflected(Surface s, vec3 way)
{
    float facing = max(dot(s.normal, way), 0.0);
#if GLOSSY
    vec3 to_eye = normalize(scene.eye.xyz - s.position * scene.eye.w);
    float aligned = max(dot(s.normal, normalize(way + to_eye)), 0.0);
    float sharpness = 8.0 + 248.0 * s.gloss * s.gloss;
    // Schlick's stand-in for pow(aligned, sharpness), squared to shorten its tail.
    float highlight = aligned / (0.5 * sharpness * (1.0 - aligned) + aligned);
    return facing * (s.color.rgb + s.gloss * (0.3 + s.gloss) * highlight * highlight);
#else
    return facing * s.color.rgb;
#endif
}

vec3 lit_by(Surface s, Light light)
{
    vec3 offset = light.place.xyz - s.position * light.place.w;
    float square = max(dot(offset, offset), 1e-8);
    vec3 way = offset * inversesqrt(square);
    float fade = max(1.0 - square * light.color.w, 0.0);
    float cone = clamp(-dot(way, light.direction.xyz) * light.cone.x + light.cone.y, 0.0, 1.0);
    return light.color.rgb * (fade * fade * cone * cone) * reflected(s, way);
}

vec3 lit(Surface s)
{
#if SUN_FIRST
    vec3 sum = scene.lights[0].color.rgb * reflected(s, scene.lights[0].place.xyz);
#else
    vec3 sum = lit_by(s, scene.lights[0]);
#endif
    sum = sum * unshadowed() + s.color.rgb * ambient_on(s.normal);
#if MORE_LIGHTS
    for (int i = 1; i < scene.light_count; i++)
        sum += lit_by(s, scene.lights[i]);
#endif
    return sum;
}

void main()
{
#if !DEPTH_ONLY
    vec4 texel = vec4(1.0);
#if TEXTURED
    texel = texture(image, v_uv);
#endif
    Surface s = Surface(v_color * texel, v_emission_gloss.rgb, v_emission_gloss.a,
                        normalize(v_normal), v_position, v_uv, scene.time, custom_values);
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
#endif
}
