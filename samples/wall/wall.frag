#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform vec2 tile;
uniform float brickShare;
uniform vec3 brick;
uniform vec3 mortar;

void main()
{
    vec2 cell = gl_FragCoord.xy / u_resolution / tile;
    cell.x += 0.5 * mod(floor(cell.y), 2.0);

    vec2 inBrick = step(fract(cell), vec2(brickShare));
    gl_FragColor = vec4(mix(mortar, brick, inBrick.x * inBrick.y), 1.0);
}
