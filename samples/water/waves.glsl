#pragma once

#ifndef WAVES
#define WAVES 6
#endif

uniform float time;

// From -1 to 1. Each wave is shorter and lower than the last, and runs another way.
float waveHeight(vec3 p)
{
    vec3 way = vec3(5.0, 2.0, 1.0);
    float weight = 0.4;
    float height = 0.0;
    for (int i = 0; i < WAVES; i++)
    {
        height += weight * sin(dot(way, p) + 2.0 * time + 2.5 * height);
        way = 1.45 * vec3(-way.z, way.x, way.y);
        weight *= 0.68;
    }
    return height;
}
