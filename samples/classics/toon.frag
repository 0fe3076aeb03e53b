#version 110

uniform vec3 LightPosition;  // in eye space
uniform vec3 Color;
uniform vec3 InkColor;

varying vec3 Position;
varying vec3 Normal;

void main()
{
    vec3 normal = normalize(Normal);
    vec3 toLight = normalize(LightPosition - Position);
    vec3 toEye = normalize(-Position);

    float diffuse = dot(normal, toLight);
    float band = 0.4 + 0.25 * step(0.2, diffuse) + 0.35 * step(0.65, diffuse);
    float highlight = step(0.985, dot(normal, normalize(toLight + toEye)));
    float outline = step(dot(normal, toEye), 0.35);

    gl_FragColor = vec4(mix(mix(Color * band, vec3(1.0), 0.85 * highlight), InkColor, outline), 1.0);
}
