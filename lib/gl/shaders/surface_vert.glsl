layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 joint_indices;
layout(location = 4) in vec4 joint_weights;
layout(location = 5) in mat4x3 transform;
layout(location = 9) in vec4 color;
layout(location = 10) in vec4 emission_gloss;
layout(location = 11) in vec4 uv_rect;
layout(location = 12) in vec4 vertex_color;
layout(location = 13) in vec2 second_uv;
layout(location = 14) in float first_joint;

uniform sampler2D image;

flat out vec4 v_color;
flat out vec4 v_emission_gloss;
flat out vec4 v_frame;
flat out float v_coarsest;
out vec4 v_vertex_color;
out vec2 v_uv;
out vec2 v_second_uv;
out vec3 v_position;
out vec3 v_normal;
out vec4 v_shadow;
out vec3 v_shade; // With no PIXEL_LIT: its colour in shadow.
out float v_facing; // And the cosine to the sun.

// How far out a surface is moved when it looks itself up in the shadow map, in texels.
const float SHADOW_LIFT = 1.5;

#if SKINNED
uniform sampler2D joint_table; // Each joint is the twelve numbers of a tern_transform.
uniform int joint_count;

ivec2 place_in_table(int texel)
{
    return ivec2(texel % TABLE_WIDTH, texel / TABLE_WIDTH);
}

mat3x4 joint_at(int joint)
{
    ivec2 at = place_in_table(3 * (int(first_joint) + joint));
    return mat3x4(texelFetch(joint_table, at, 0), texelFetch(joint_table, at + ivec2(1, 0), 0),
                  texelFetch(joint_table, at + ivec2(2, 0), 0));
}

mat4 skin()
{
    const mat3x4 still = mat3x4(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    mat3x4 sum = still;
    for (int i = 0; i < 4; i++) {
        int joint = int(joint_indices[i]);
        if (joint < joint_count && joint_weights[i] > 0.0)
            sum += joint_weights[i] * (joint_at(joint) - still);
    }
    return mat4(mat4x3(sum[0], sum[1], sum[2]));
}
#endif

#if MORPHED
uniform sampler2D morph_table; // Each offset is a tn_morph_offset.
uniform ivec3 morphs;          // How many, the joint with the first weights, and the vertices.

void morph(inout vec3 point, inout vec3 way)
{
    for (int i = 0; i < morphs.x; i++) {
        float weight = joint_at(morphs.y + i / 3)[2][1 + i % 3];
        if (weight == 0.0)
            continue;
        ivec2 at = place_in_table(2 * (i * morphs.z + gl_VertexID));
        vec4 first = texelFetch(morph_table, at, 0);
        point += weight * first.xyz;
        way += weight * vec3(first.w, texelFetch(morph_table, at + ivec2(1, 0), 0).xy);
    }
}
#endif

// The inverse transpose, but for its length, keeps normals square to an unevenly scaled surface.
vec3 world_normal(mat4x3 model, vec3 way)
{
    mat3 cofactors = mat3(cross(model[1], model[2]), cross(model[2], model[0]),
                          cross(model[0], model[1]));
    return normalize(cofactors * way) * (dot(model[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

void main()
{
#if SKINNED
    mat4x3 model = transform * skin();
#else
    mat4x3 model = transform;
#endif
    vec3 point = position;
    vec3 way = normal;
#if MORPHED
    morph(point, way);
#endif
    vec4 place = vec4(model * vec4(point, 1.0), 1.0);
    v_uv = uv_rect.xy + uv * uv_rect.zw;
#if EXTRAS
    v_vertex_color = vertex_color;
    v_second_uv = second_uv;
#endif
#if FRAMED
    v_frame = frame_of(uv_rect);
    v_coarsest = coarsest_level(image, v_frame);
#endif
#if DEPTH_ONLY
    gl_Position = scene.shadow_projection * place;
#else
    gl_Position = scene.view_projection * place;
    v_color = color;
    v_emission_gloss = emission_gloss;
    v_position = place.xyz;
    v_normal = world_normal(model, way);

    vec4 light = scene.lights[0].place;
    v_facing = dot(v_normal, light.xyz - place.xyz * light.w);
    v_shade = color.rgb * ambient_on(v_normal);

    float lift = SHADOW_LIFT * scene.shadow_texel * (scene.shadow_projection * place).w;
    place.xyz += v_normal * (v_facing < 0.0 && TWO_SIDED == 1 ? -lift : lift);
    v_shadow = scene.shadow_projection * place;
    v_shadow.xyz = 0.5 * (v_shadow.xyz + v_shadow.w);
    // The map has a border of one texel.
    v_shadow.xy += scene.shadow_step * (v_shadow.w - 2.0 * v_shadow.xy);
#endif
}
