// What a scene's shaders start with. The renderer defines a name for each tn_feature, as 0 or 1.
// Software GL pays for every instruction, so each variant leaves out all that it can.

// Whether light is worked out for each pixel. One sun on a matt surface needs only the vertices.
#define PIXEL_LIT (LIT * (PHYSICAL + GLOSSY + TWO_SIDED + MORE_LIGHTS + CUSTOM + 1 - SUN_FIRST) > 0)

struct Light {
    vec4 place;     // Its position and 1, or the way to it and 0.
    vec4 color;     // And 1 over its range squared, or 0.
    vec4 direction; // Where a spot points.
    vec4 cone;      // The cosine from there, times x plus y, goes from 0 to 1 across its edge.
};

layout(std140) uniform Scene {
    mat4 view_projection;
    mat4 shadow_projection;
    vec4 eye; // Its position and 1, or the way to it and 0.
    vec4 ambient;       // On an upright surface.
    vec4 ambient_slope; // And how much more on one that faces up.
    vec4 sky[3];        // What is mirrored: the zenith, the horizon and the ground.
    vec4 fog;           // Its colour, and how much thicker it is for each metre.
    vec4 fog_eye;       // Where it is seen from, and how thick it would be there.
    float shadow_texel;
    float shadow_step; // From one texel to the next, in the map.
    float time;
    int light_count;
    Light lights[MAX_LIGHTS];
} scene;

vec3 ambient_on(vec3 normal)
{
    return scene.ambient.rgb + scene.ambient_slope.rgb * normal.y;
}

// `height` is the sine of the angle above the horizon.
vec3 sky_between(vec3 zenith, vec3 horizon, vec3 ground, float height)
{
    float left = 1.0 - min(abs(height) * (height < 0.0 ? 5.0 : 1.0), 1.0);
    return mix(height < 0.0 ? ground : zenith, horizon, left * left * left);
}
