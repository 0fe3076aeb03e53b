<?xml version="1.0" encoding="UTF-8"?>
<!-- glslViewer and The Book of Shaders: a fragment shader alone, in whatever language it is written. -->
<engine>
  <mesh>quad</mesh>
  <uniforms>
    <uniform><name>u_time</name><type>float</type><auto>time</auto></uniform>
    <uniform><name>u_resolution</name><type>vec2</type><auto>resolution</auto></uniform>
    <uniform><name>u_mouse</name><type>vec2</type><auto>mouse</auto></uniform>
    <uniform><name>u_tex0</name><type>sampler2D</type><auto>texture</auto><texture>diffuse</texture></uniform>
    <uniform><name>u_tex0Resolution</name><type>vec2</type><auto>texture_size</auto><texture>diffuse</texture></uniform>
  </uniforms>
  <signs>
    <sign>u_resolution gl_FragCoord</sign>
    <sign>u_tex0Resolution</sign>
  </signs>
</engine>
