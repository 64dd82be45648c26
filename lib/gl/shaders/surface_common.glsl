// What both stages of the surface shader share. The renderer defines, as 0 or 1: DEPTH_ONLY,
// SKINNED, TEXTURED, LIT, GLOSSY, TWO_SIDED, BLENDED, PARTICLES, SHADOWED, SOFT_SHADOWS, SUN_FIRST,
// MORE_LIGHTS and CUSTOM. Software GL pays for every instruction, so each leaves out all it can.

// Whether light is worked out for each pixel. One sun on a matt surface needs only the vertices.
#define PIXEL_LIT (LIT * (GLOSSY + TWO_SIDED + MORE_LIGHTS + CUSTOM + 1 - SUN_FIRST) > 0)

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
    vec4 ambient;
    float shadow_texel;
    float shadow_step; // From one texel to the next, in the map.
    float time;
    int light_count;
    Light lights[MAX_LIGHTS];
} scene;

vec3 ambient_on(vec3 normal)
{
    return scene.ambient.rgb * (0.75 + 0.25 * normal.y);
}
