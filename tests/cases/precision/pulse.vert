attribute vec4 position;
uniform float pulse;

void main()
{
    gl_Position = position * pulse;
}
