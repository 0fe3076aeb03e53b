varying vec4 colour;

void main()
{
    gl_FragColor = 2.0 * colour;
}
