precision mediump float;
uniform float pulse;

void main()
{
    gl_FragColor = vec4(pulse);
}
