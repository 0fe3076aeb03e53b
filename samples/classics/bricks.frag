#version 110

uniform vec3 BrickColor;
uniform vec3 MortarColor;
uniform vec2 BrickSize;
uniform vec2 BrickPct;

varying vec3 ObjectPosition;
varying vec3 ObjectNormal;
varying float Brightness;

// How much brick lies between 0 and x, counted in cells.
vec2 brickUpTo(vec2 x)
{
    return floor(x) * BrickPct + min(fract(x), BrickPct);
}

// The distance round the four sides of a cube from -1 to 1, so that a brick carries on across each edge.
float distanceAround(vec3 position, vec3 normal)
{
    if (abs(normal.z) > abs(normal.x))
        return normal.z > 0.0 ? 1.0 + position.x : 5.0 - position.x;
    return normal.x > 0.0 ? 3.0 - position.z : 7.0 + position.z;
}

void main()
{
    vec2 cell = vec2(distanceAround(ObjectPosition, ObjectNormal), ObjectPosition.y + 1.0) / BrickSize;
    vec2 pixel = max(fwidth(cell), 0.0001);
    cell.x += 0.25 + 0.5 * mod(floor(cell.y + 0.5 * (1.0 - BrickPct.y)), 2.0);

    // The share of the pixel that is brick: a box filter, worked out exactly.
    vec2 coverage = (brickUpTo(cell + 0.5 * pixel) - brickUpTo(cell - 0.5 * pixel)) / pixel;
    float onSide = step(abs(ObjectNormal.y), 0.5);
    gl_FragColor = vec4(mix(MortarColor, BrickColor, coverage.x * coverage.y * onSide) * Brightness, 1.0);
}
