vec4 fogged(vec4 color)
{
#if defined(FOG) && QUALITY > 1
    color = mix(color, gl_Fog.color.rgb, 0.5);
#endif
    return color;
}
