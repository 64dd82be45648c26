// One tern_quad, as a strip of four vertices.
layout(location = 0) in vec4 center_half_size;
layout(location = 1) in vec4 axis_radius_border;
layout(location = 2) in vec4 uv_rect;
layout(location = 3) in vec4 top_color;
layout(location = 4) in vec4 bottom_color;

uniform vec2 screen;
uniform sampler2D image;

out vec4 v_color;
out vec2 v_uv;
out vec2 v_offset;     // Pixels from its centre.
flat out vec4 v_frame;
flat out float v_coarsest;
flat out vec4 v_shape; // Half its size, its radius and its border.

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 half_size = center_half_size.zw;
    vec2 axis = axis_radius_border.xy;
    v_offset = corner * (half_size + 0.5 * float(ROUNDED)); // Room for a smooth edge.
    v_shape = vec4(half_size, axis_radius_border.zw);

    vec2 along = 0.5 + 0.5 * v_offset / half_size;
    v_uv = uv_rect.xy + along * uv_rect.zw;
#if FRAMED
    v_frame = frame_of(uv_rect);
    v_coarsest = coarsest_level(image, v_frame);
#endif
    v_color = mix(vec4(top_color.rgb, 1.0) * top_color.a,
                  vec4(bottom_color.rgb, 1.0) * bottom_color.a, along.y);

    vec2 place = center_half_size.xy + axis * v_offset.x + vec2(-axis.y, axis.x) * v_offset.y;
    gl_Position = vec4((place / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
