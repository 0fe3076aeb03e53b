<?xml version="1.0" encoding="UTF-8"?>
<!-- Cocos2D 2.0 adds nothing to the text. -->
<engine>
  <glsl_version>100</glsl_version>
  <mesh>quad</mesh>
  <uniforms>
    <uniform><name>u_MVPMatrix</name><type>mat4</type><auto>model_view_projection_matrix</auto></uniform>
    <uniform><name>u_texture</name><type>sampler2D</type><auto>texture</auto><texture>diffuse</texture><unit>0</unit></uniform>
  </uniforms>
  <attributes>
    <attribute><name>a_position</name><meaning>position</meaning></attribute>
    <attribute><name>a_color</name><meaning>color</meaning></attribute>
    <attribute><name>a_texCoord</name><meaning>texcoord</meaning></attribute>
  </attributes>
  <signs>
    <sign>u_MVPMatrix a_position</sign>
  </signs>
</engine>
