uniform vec2 brickSize;

void main()
{
    vec2 inBrick = step(fract(gl_FragCoord.xy / brickSize), vec2(0.9));
    gl_FragColor = vec4(vec3(0.7, 0.2, 0.1) * inBrick.x * inBrick.y, 1.0);
}
