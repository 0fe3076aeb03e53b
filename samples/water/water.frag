#version 120

#include "waves.glsl"

uniform vec3 cameraPosition;
uniform vec4 sun;
uniform vec3 deepColor;
#ifdef USE_REFLECTION
uniform sampler2D sky;
#endif
#ifdef USE_FOG
uniform vec3 fogColor;
uniform vec4 fogParams;
#endif

varying vec3 surface;

vec3 waveNormal(vec3 p)
{
    const vec2 nudge = vec2(0.01, 0.0);
    vec3 slope = vec3(waveHeight(p + nudge.xyy), waveHeight(p + nudge.yxy), waveHeight(p + nudge.yyx)) - waveHeight(p);
    return normalize(normalize(p) - 0.07 * slope / nudge.x);
}

void main()
{
    vec3 normal = waveNormal(surface);
    vec3 toEye = normalize(cameraPosition - surface);
    vec3 toSun = normalize(sun.xyz - surface * sun.w);
    float fresnel = 0.15 + 0.8 * pow(1.0 - clamp(dot(normal, toEye), 0.0, 1.0), 2.0);

#ifdef USE_REFLECTION
    vec3 mirrored = texture2D(sky, reflect(-toEye, normal).xy * 0.45 + 0.5).rgb;
#else
    vec3 mirrored = vec3(0.65, 0.8, 0.95);
#endif
    vec3 color = mix(deepColor * (0.4 + 0.9 * max(dot(normal, toSun), 0.0)), mirrored, fresnel);
    color += pow(max(dot(normal, normalize(toSun + toEye)), 0.0), 200.0);

#ifdef USE_FOG
    color = mix(fogColor, color, clamp((fogParams.x - distance(cameraPosition, surface)) * fogParams.y, 0.0, 1.0));
#endif
    gl_FragColor = vec4(color, 1.0);
}
