// Lighting a surface, for the fragment stage. PHYSICAL is glTF's model of metal and roughness: a
// GGX distribution with Smith's visibility and Schlick's Fresnel term.
in vec4 v_shadow;

uniform sampler2DShadow shadow_map;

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

// What a Surface, which users' shaders know, does not hold.
float metal_here = 0.0;
float unoccluded = 1.0;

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

vec3 way_to_eye(Surface s)
{
    return normalize(scene.eye.xyz - s.position * scene.eye.w);
}

#if PHYSICAL
float fifth_power(float x)
{
    return x * x * x * x * x;
}

// What it reflects when it is seen head on.
vec3 reflectance(Surface s)
{
    return mix(vec3(0.04), s.color.rgb, metal_here);
}

// What a surface sends to the eye of a unit of light that comes from `way`.
vec3 reflected(Surface s, vec3 way)
{
    vec3 to_eye = way_to_eye(s);
    vec3 halfway = normalize(way + to_eye);
    float facing = max(dot(s.normal, way), 0.0);
    float seen = max(dot(s.normal, to_eye), 1e-3);
    float aligned = max(dot(s.normal, halfway), 0.0);
    float roughness = max(1.0 - s.gloss, 0.06);
    float width = roughness * roughness;
    float spread = aligned * aligned * (width * width - 1.0) + 1.0;
    float facets = width * width / (spread * spread);
    float visible = 0.5 / mix(2.0 * facing * seen, facing + seen, width);
    vec3 fresnel = mix(reflectance(s), vec3(1.0), fifth_power(1.0 - max(dot(way, halfway), 0.0)));
    return facing * mix(s.color.rgb * (1.0 - metal_here), vec3(facets * visible), fresnel);
}

// The rougher it is, the more its picture of the sky blurs into the light from all sides.
vec3 from_all_sides(Surface s)
{
    vec3 to_eye = way_to_eye(s);
    vec3 mirrored = reflect(-to_eye, s.normal);
    float roughness = 1.0 - s.gloss;
    vec3 sky = sky_between(scene.sky[0].rgb, scene.sky[1].rgb, scene.sky[2].rgb, mirrored.y);
    sky = mix(sky, ambient_on(mix(mirrored, s.normal, roughness * roughness)), roughness * (2.0 - roughness));
    vec3 head_on = reflectance(s);
    vec3 fresnel = mix(head_on, max(vec3(s.gloss), head_on), fifth_power(1.0 - clamp(dot(s.normal, to_eye), 0.0, 1.0)));
    return mix(s.color.rgb * (1.0 - metal_here) * ambient_on(s.normal), sky, fresnel) * unoccluded;
}
#else
vec3 reflected(Surface s, vec3 way)
{
    float facing = max(dot(s.normal, way), 0.0);
#if GLOSSY
    float aligned = max(dot(s.normal, normalize(way + way_to_eye(s))), 0.0);
    float sharpness = 8.0 + 248.0 * s.gloss * s.gloss;
    // Schlick's stand-in for pow(aligned, sharpness), squared to shorten its tail.
    float highlight = aligned / (0.5 * sharpness * (1.0 - aligned) + aligned);
    return facing * (s.color.rgb + s.gloss * (0.3 + s.gloss) * highlight * highlight);
#else
    return facing * s.color.rgb;
#endif
}

vec3 from_all_sides(Surface s)
{
    return s.color.rgb * ambient_on(s.normal);
}
#endif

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
    sum = sum * unshadowed() + from_all_sides(s);
#if MORE_LIGHTS
    for (int i = 1; i < scene.light_count; i++)
        sum += lit_by(s, scene.lights[i]);
#endif
    return sum;
}
