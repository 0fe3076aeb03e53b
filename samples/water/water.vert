#version 120

#include "waves.glsl"

uniform mat4 modelViewProjection;

attribute vec3 position;

varying vec3 surface;

void main()
{
    // A sphere's poles would pinch the waves, so they are a function of the position in space.
    surface = position;
    gl_Position = modelViewProjection * vec4(position * (0.97 + 0.03 * waveHeight(position)), 1.0);
}
