layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;

flat out vec4 v_color;

void main()
{
    gl_Position = scene.view_projection * vec4(position, 1.0);
    v_color = vec4(color.rgb, 1.0) * color.a;
}
