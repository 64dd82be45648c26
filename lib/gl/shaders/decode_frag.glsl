// Copies the bytes of a texture that is not sRGB to an sRGB target, which writing encodes.
uniform sampler2D image;

out vec4 pixel;

void main()
{
    pixel = vec4(to_linear(texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb), 1.0);
}
