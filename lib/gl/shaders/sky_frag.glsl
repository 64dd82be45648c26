in vec3 v_way;

uniform vec3 sky_colors[3]; // The zenith, the horizon and the ground.

out vec4 pixel;

void main()
{
    pixel = vec4(sky_between(sky_colors[0], sky_colors[1], sky_colors[2], normalize(v_way).y), 1.0);
}
