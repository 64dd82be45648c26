// Copies the bytes of an sRGB texture, which reading decodes, to a target that is not sRGB.
uniform sampler2D image;

out vec4 pixel;

void main()
{
    pixel = vec4(to_srgb(texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb), 1.0);
}
