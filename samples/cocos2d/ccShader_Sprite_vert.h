/* The sprite as Cocos2D 2.0 keeps its own shaders: one C string, to be included after `const char* x =`. */
"\
#ifdef GL_ES                                                \n\
precision highp float;                                      \n\
#endif                                                      \n\
                                                            \n\
uniform mat4 u_MVPMatrix;                                   \n\
                                                            \n\
attribute vec4 a_position;                                  \n\
attribute vec2 a_texCoord;                                  \n\
                                                            \n\
varying vec2 v_texCoord;                                    \n\
                                                            \n\
void main()                                                 \n\
{                                                           \n\
    v_texCoord = a_texCoord;                                \n\
    gl_Position = u_MVPMatrix * a_position;                 \n\
}                                                           \n\
";
