struct Lamp {
    vec4 position;
    float power;
};

uniform Lamp lamp;
uniform vec3 glowColor;
uniform float weights[3];
uniform float flicker;

void main()
{
    gl_FragColor = vec4(glowColor * lamp.power / distance(gl_FragCoord, lamp.position), weights[0]);
}
