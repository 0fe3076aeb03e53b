<?xml version="1.0" encoding="UTF-8"?>
<!-- libretro compiles one file twice, once for each stage. -->
<engine>
  <glsl_version>120</glsl_version>
  <mesh>quad</mesh>
  <combined_stages>true</combined_stages>
  <pragma_parameters>true</pragma_parameters>
  <vertex_shader><defines><define>VERTEX</define><define>PARAMETER_UNIFORM</define></defines></vertex_shader>
  <fragment_shader><defines><define>FRAGMENT</define><define>PARAMETER_UNIFORM</define></defines></fragment_shader>
  <uniforms>
    <uniform><name>MVPMatrix</name><type>mat4</type><auto>model_view_projection_matrix</auto></uniform>
    <uniform><name>Texture</name><type>sampler2D</type><auto>texture</auto><texture>diffuse</texture></uniform>
    <uniform><name>TextureSize</name><type>vec2</type><auto>texture_size</auto><texture>diffuse</texture></uniform>
    <uniform><name>InputSize</name><type>vec2</type><auto>texture_size</auto><texture>diffuse</texture></uniform>
    <uniform><name>OutputSize</name><type>vec2</type><auto>resolution</auto></uniform>
    <uniform><name>FrameCount</name><type>int</type><auto>frame</auto></uniform>
    <uniform><name>FrameDirection</name><type>int</type><values>1</values></uniform>
  </uniforms>
  <attributes>
    <attribute><name>VertexCoord</name><meaning>position</meaning></attribute>
    <attribute><name>TexCoord</name><meaning>texcoord</meaning></attribute>
    <attribute><name>COLOR</name><meaning>color</meaning></attribute>
  </attributes>
  <signs>
    <sign>VERTEX FRAGMENT VertexCoord</sign>
  </signs>
</engine>
