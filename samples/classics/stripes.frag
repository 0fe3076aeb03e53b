#version 110

uniform vec3 LightPosition;  // in eye space
uniform vec3 StripeColor;
uniform vec3 BackColor;
uniform vec2 Count;    // stripes along and around the surface
uniform float Width;   // the share of each period that is stripe
uniform float Softness;

varying vec3 Position;
varying vec3 Normal;

void main()
{
    float fromMiddle = 2.0 * abs(fract(dot(gl_TexCoord[0].st, Count)) - 0.5);
    vec3 color = mix(StripeColor, BackColor, smoothstep(Width - Softness, Width + Softness, fromMiddle));

    vec3 normal = normalize(Normal);
    vec3 toLight = normalize(LightPosition - Position);
    vec3 toEye = normalize(-Position);
    float diffuse = max(dot(normal, toLight), 0.0);
    float gloss = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), gl_FrontMaterial.shininess);
    float rim = 1.0 - clamp(dot(normal, toEye), 0.0, 1.0);

    gl_FragColor = vec4(color * (0.25 + 0.7 * diffuse) + 0.5 * gloss + 0.25 * rim * rim * rim, 1.0);
}
