// Reading a colour texture, for surfaces and for the canvas.

// A see-through texture is stored times its opacity, so that the colour of a pixel that cannot be
// seen never leaks into its neighbours. This takes the opacity out again.
vec4 straight(vec4 texel)
{
    return vec4(texel.rgb / max(texel.a, 1e-4), texel.a);
}

// A frame of a sheet, as its least and its greatest corner.
vec4 frame_of(vec4 rect)
{
    return vec4(min(rect.xy, rect.xy + rect.zw), max(rect.xy, rect.xy + rect.zw));
}

// The coarsest mipmap whose pixels each lie wholly inside or outside a frame.
float coarsest_level(sampler2D sheet, vec4 frame)
{
    ivec2 size = textureSize(sheet, 0);
    ivec4 edges = ivec4(frame * vec4(size, size) + 0.5);
    int all = edges.x | edges.y | edges.z | edges.w | size.x | size.y;
    return log2(float(all & -all));
}

#ifdef FRAGMENT
// Reads no pixel outside a frame, even where multisampling asks for a place beyond its edge.
vec4 read_framed(sampler2D sheet, vec2 uv, vec4 frame, float coarsest)
{
    vec2 size = vec2(textureSize(sheet, 0));
    vec2 across = dFdx(uv) * size;
    vec2 down = dFdy(uv) * size;
    float level = clamp(0.5 * log2(max(dot(across, across), dot(down, down))), 0.0, coarsest);
    vec2 inset = min(0.5 * exp2(ceil(level - 0.01)) / size, 0.5 * (frame.zw - frame.xy));
    return textureLod(sheet, clamp(uv, frame.xy + inset, frame.zw - inset), level);
}
#endif
