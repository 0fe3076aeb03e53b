#include "lib/fog.glsl"

void main()
{
    gl_FragColor = fogged(gl_Color);
}
