layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 joint_indices;
layout(location = 4) in vec4 joint_weights;
layout(location = 5) in mat4x3 transform;
layout(location = 9) in vec4 color;
layout(location = 10) in vec4 emission_gloss;
layout(location = 11) in vec4 uv_rect;

flat out vec4 v_color;
flat out vec4 v_emission_gloss;
out vec2 v_uv;
out vec3 v_position;
out vec3 v_normal;
out vec4 v_shadow;
out vec3 v_shade; // With no PIXEL_LIT: its colour in shadow.
out float v_facing; // And the cosine to the sun.

// How far out a surface is moved when it looks itself up in the shadow map, in texels.
const float SHADOW_LIFT = 1.5;

#if SKINNED
layout(std140) uniform Joints {
    vec4 joint_rows[3 * MAX_JOINTS];
};
uniform int joint_count;

mat4 skin()
{
    mat3x4 rows = mat3x4(1.0);
    for (int i = 0; i < 4; i++) {
        int joint = int(joint_indices[i]);
        if (joint < joint_count) {
            mat3x4 moved = mat3x4(joint_rows[3 * joint], joint_rows[3 * joint + 1],
                                  joint_rows[3 * joint + 2]);
            rows += joint_weights[i] * (moved - mat3x4(1.0));
        }
    }
    return mat4(transpose(rows));
}
#endif

// The inverse transpose, but for its length, keeps normals square to an unevenly scaled surface.
vec3 world_normal(mat4x3 model)
{
    mat3 cofactors = mat3(cross(model[1], model[2]), cross(model[2], model[0]),
                          cross(model[0], model[1]));
    return normalize(cofactors * normal) * (dot(model[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

void main()
{
#if SKINNED
    mat4x3 model = transform * skin();
#else
    mat4x3 model = transform;
#endif
    vec4 place = vec4(model * vec4(position, 1.0), 1.0);
#if DEPTH_ONLY
    gl_Position = scene.shadow_projection * place;
#else
    gl_Position = scene.view_projection * place;
    v_color = color;
    v_emission_gloss = emission_gloss;
    v_uv = uv_rect.xy + uv * uv_rect.zw;
    v_position = place.xyz;
    v_normal = world_normal(model);

    vec4 light = scene.lights[0].place;
    v_facing = dot(v_normal, light.xyz - place.xyz * light.w);
    v_shade = color.rgb * ambient_on(v_normal);

    float lift = SHADOW_LIFT * scene.shadow_texel * (scene.shadow_projection * place).w;
    place.xyz += v_normal * (v_facing < 0.0 && TWO_SIDED == 1 ? -lift : lift);
    v_shadow = scene.shadow_projection * place;
    v_shadow.xyz = 0.5 * (v_shadow.xyz + v_shadow.w);
#endif
}
