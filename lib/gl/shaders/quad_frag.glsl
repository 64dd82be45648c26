in vec4 v_color;
in vec2 v_uv;
in vec2 v_offset;
flat in vec4 v_frame;
flat in float v_coarsest;
flat in vec4 v_shape;

uniform sampler2D image;

out vec4 pixel; // sRGB, and multiplied by its opacity: a canvas blends as a paint program does.

void main()
{
    pixel = v_color;
#if COVERAGE_IMAGE
    pixel *= texture(image, v_uv).r;
#elif TEXTURED
#if FRAMED
    vec4 texel = straight(read_framed(image, v_uv, v_frame, v_coarsest));
#else
    vec4 texel = straight(texture(image, v_uv));
#endif
    pixel *= vec4(to_srgb(texel.rgb), 1.0) * texel.a;
#endif
#if ROUNDED
    float radius = v_shape.z;
    float border = v_shape.w;
    vec2 beyond = abs(v_offset) - v_shape.xy + radius;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    pixel *= clamp(0.5 - outside, 0.0, 1.0);
    pixel *= border > 0.0 ? clamp(0.5 + outside + border, 0.0, 1.0) : 1.0;
#endif
}
