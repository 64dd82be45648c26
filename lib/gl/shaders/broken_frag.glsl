// Stands in for a user's shader that does not compile.
void surface(inout Surface s)
{
    s.color = vec4(0.0, 0.0, 0.0, 1.0);
    s.emission = vec3(1.0, 0.0, 1.0);
    s.gloss = 0.0;
}
