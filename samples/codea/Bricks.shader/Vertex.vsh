uniform mat4 modelViewProjection;

attribute vec4 position;
attribute vec4 color;

varying highp vec3 vPosition;
varying lowp vec4 vColor;

void main()
{
    vPosition = position.xyz;
    vColor = color;
    gl_Position = modelViewProjection * position;
}
