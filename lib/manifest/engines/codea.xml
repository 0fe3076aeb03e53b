<?xml version="1.0" encoding="UTF-8"?>
<!-- Codea keeps each program as Name.shader/Vertex.vsh and Fragment.fsh. -->
<engine>
  <glsl_version>100</glsl_version>
  <uniforms>
    <uniform><name>modelViewProjection</name><type>mat4</type><auto>model_view_projection_matrix</auto></uniform>
    <uniform><name>texture</name><type>sampler2D</type><auto>texture</auto><texture>diffuse</texture><unit>0</unit></uniform>
  </uniforms>
  <attributes>
    <attribute><name>position</name><meaning>position</meaning></attribute>
    <attribute><name>color</name><meaning>color</meaning></attribute>
    <attribute><name>texCoord</name><meaning>texcoord</meaning></attribute>
    <attribute><name>normal</name><meaning>normal</meaning></attribute>
  </attributes>
  <signs>
    <sign>modelViewProjection position precision</sign>
    <sign>modelViewProjection position lowp</sign>
  </signs>
</engine>
