#version 110

uniform vec3 LightPosition;  // in eye space

varying vec3 ObjectPosition;
varying vec3 ObjectNormal;
varying float Brightness;

void main()
{
    vec3 toLight = normalize(LightPosition - (gl_ModelViewMatrix * gl_Vertex).xyz);
    Brightness = 0.35 + 0.75 * max(dot(normalize(gl_NormalMatrix * gl_Normal), toLight), 0.0);

    ObjectPosition = gl_Vertex.xyz;
    ObjectNormal = gl_Normal;
    gl_Position = ftransform();
}
