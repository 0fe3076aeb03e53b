/* The sprite as Cocos2D 2.0 keeps its own shaders: one C string, to be included after `const char* x =`. */
"\
#ifdef GL_ES                                                \n\
precision mediump float;                                    \n\
#endif                                                      \n\
                                                            \n\
uniform sampler2D u_texture;                                \n\
                                                            \n\
varying vec2 v_texCoord;                                    \n\
                                                            \n\
void main()                                                 \n\
{                                                           \n\
    gl_FragColor = texture2D(u_texture, v_texCoord);        \n\
}                                                           \n\
";
