// One triangle that covers the screen.
uniform mat3 to_world; // From a point on the screen, and 1, to the way that it looks.

out vec3 v_way;

void main()
{
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    v_way = to_world * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
